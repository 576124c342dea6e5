package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** {@code //} and {@code %} of exact numbers of one type. The quotient is cut towards zero. */
final class ExactDivision implements Rule {
  private static final BigDecimal MINUS_ONE = BigDecimal.ONE.negate();

  private final Call call;
  private final Type type;
  private final boolean remainder;

  ExactDivision(Call call, boolean remainder) {
    this.call = call;
    this.type = call.type();
    this.remainder = remainder;
  }

  /** The quotients, cut to a scale, of a range by one that does not hold zero. */
  static Range quotients(Range dividend, Range divisor, int scale) {
    return dividend
        .map(end -> end.divide(divisor.low(), scale, RoundingMode.DOWN))
        .hull(dividend.map(end -> end.divide(divisor.high(), scale, RoundingMode.DOWN)));
  }

  @Override
  public List<Fault> faults() {
    if (type.min().negate().compareTo(type.max()) <= 0) {
      return List.of(Domain.zeroDivisor(call));
    }
    // DuckDB raises on the least integer and -1 even where it wants only the remainder.
    Fault overflow =
        new Fault(
            FaultKind.OVERFLOW,
            false,
            operands ->
                operands.get(0).contains(Literal.of(type, type.min()))
                    && operands.get(1).contains(Literal.of(type, MINUS_ONE)),
            site -> site.value(0).eq(Term.integer(type.min())).and(site.value(1).eq(-1)),
            () ->
                Optional.of(
                    Conditions.all(
                        Conditions.compare(call.operand(0), "=", type.min()),
                        Conditions.compare(call.operand(1), "=", MINUS_ONE))));
    return List.of(Domain.zeroDivisor(call), overflow);
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return Pieces.combine(
        type,
        operands.get(0),
        operands.get(1).withoutZero(),
        (dividend, divisor) ->
            remainder ? remainders(dividend, divisor) : quotients(dividend, divisor, 0));
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet dividend = operands.get(0);
    return List.of(
        result.mayBeZero() ? dividend : dividend.withoutZero(), operands.get(1).withoutZero());
  }

  @Override
  public Symbolic encode(Site site) {
    Term dividend = site.value(0);
    Term divisor = site.value(1);
    BigDecimal constant = divisor.constant();
    Term quotient;
    if (constant != null && constant.signum() != 0) {
      quotient =
          Digits.divide(dividend, constant.abs(), RoundingMode.DOWN).times(constant.signum());
    } else {
      quotient = Quotients.of(site.formula()).whole(dividend, divisor);
      ValueSet divisors = site.operand(1).likely();
      ValueSet quotients =
          Pieces.combine(
              Type.HUGEINT,
              site.operand(0).likely(),
              divisors.withoutZero(),
              (first, second) -> quotients(first, second, 0));
      Term product =
          Products.of(site.formula())
              .times(new Symbolic(Term.FALSE, quotient, quotients), site.operand(1));
      Term rest = dividend.minus(product);
      Term size = divisor.abs();
      Term isRest =
          dividend.ge(0).ite(rest.ge(0).and(rest.lt(size)), rest.le(0).and(rest.gt(size.negate())));
      site.formula().axiom(divisor.eq(0).or(isRest));
    }
    return site.result(remainder ? dividend.minus(quotient.times(divisor)) : quotient);
  }

  private Range remainders(Range dividend, Range divisor) {
    Range quotients = quotients(dividend, divisor, 0);
    if (quotients.isPoint()) {
      return dividend.plus(quotients.times(divisor).negate());
    }
    BigDecimal most = dividend.magnitude().min(Grid.below(type, divisor.magnitude()));
    return Range.spanning(BigDecimal.ZERO, dividend.low().signum() < 0 ? most.negate() : most);
  }
}
