package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;

/** Addition, subtraction and multiplication of integers and DECIMALs: exact, or an overflow. */
final class ExactArithmetic implements Rule {
  private final Call call;
  private final Operator operator;

  ExactArithmetic(Call call, Operator operator) {
    this.call = call;
    this.operator = operator;
  }

  @Override
  public List<Fault> faults() {
    if (!mayOverflow(Range.of(call.operand(0).type()), Range.of(call.operand(1).type()))) {
      return List.of();
    }
    return List.of(
        new Fault(
            FaultKind.OVERFLOW,
            // DuckDB misses a carry out of an operand whose upper half is all ones.
            call.type().equals(Type.UHUGEINT),
            operands -> mayOverflow(Pieces.range(operands.get(0)), Pieces.range(operands.get(1))),
            this::overflows,
            () -> Optional.of(new OverflowCondition(call, operator).build())));
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return Pieces.combine(call.type(), operands.get(0), operands.get(1), this::image);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet left = operands.get(0);
    ValueSet right = operands.get(1);
    Range goal = Pieces.range(result);
    switch (operator) {
      case PLUS:
        return List.of(
            addend(left, result, Pieces.range(right)), addend(right, result, Pieces.range(left)));
      case MINUS:
        return List.of(
            addend(left, result, Pieces.range(right).negate()),
            right.within(Pieces.range(left).plus(goal.negate())));
      default:
        return List.of(factor(left, result, right), factor(right, result, left));
    }
  }

  @Override
  public Symbolic encode(Site site) {
    return site.result(exact(site));
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return operator != Operator.TIMES || !operands.get(1 - operand).mayBeZero();
  }

  private boolean mayOverflow(Range left, Range right) {
    return !operator.safeResults(call.type()).contains(image(left, right));
  }

  private Term overflows(Site site) {
    Range safe = operator.safeResults(call.type());
    Term outside = TypeTerms.isWithin(call.type(), exact(site), safe).not();
    return safe.equals(Range.of(call.type()))
        ? outside
        : Term.all(outside, site.value(0).eq(1).not(), site.value(1).eq(1).not());
  }

  private Range image(Range left, Range right) {
    return operator == Operator.TIMES
        ? left.times(right)
        : left.plus(operator == Operator.MINUS ? right.negate() : right);
  }

  private Term exact(Site site) {
    if (operator == Operator.TIMES) {
      return Products.of(site.formula()).times(site.operand(0), site.operand(1));
    }
    Term right = aligned(site, 1);
    return aligned(site, 0).plus(operator == Operator.MINUS ? right.negate() : right);
  }

  private Term aligned(Site site, int operand) {
    return Digits.shift(
        site.value(operand), call.type().scale() - call.operand(operand).type().scale());
  }

  private static ValueSet addend(ValueSet addend, ValueSet sum, Range other) {
    return addend.within(Pieces.range(sum).plus(other.negate()));
  }

  private static ValueSet factor(ValueSet factor, ValueSet product, ValueSet other) {
    if (product.mayBeZero() && other.mayBeZero()) {
      return factor;
    }
    int scale = factor.type().scale() + product.type().precision();
    // Dropping further digits moves each end of the range towards zero, past no value of the
    // factor's type.
    return Pieces.combine(
            factor.type(),
            product,
            other.withoutZero(),
            (dividend, divisor) -> ExactDivision.quotients(dividend, divisor, scale))
        .intersect(product.mayBeZero() ? factor : factor.withoutZero());
  }
}
