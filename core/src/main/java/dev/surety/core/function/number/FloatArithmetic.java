package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;

/**
 * The four operators on FLOATs or DOUBLEs: the exact result, rounded to the nearest. DuckDB raises
 * on none of their faults.
 */
final class FloatArithmetic implements Rule {
  private final Call call;
  private final Operator operator;
  private final Type type;

  FloatArithmetic(Call call, Operator operator) {
    this.call = call;
    this.operator = operator;
    this.type = call.type();
  }

  /**
   * Each operator is monotonic in either operand while neither changes sign, so corners suffice.
   */
  static FloatImage image(Operator operator, ValueSet left, ValueSet right) {
    Type type = left.type();
    FloatImage image = new FloatImage(type);
    List<Span> seconds = Span.of(operator == Operator.DIVIDE ? right.withoutZero() : right);
    for (Span first : Span.of(left)) {
      for (Span second : seconds) {
        image.add(
            List.of(first, second),
            operator.apply(type, first.low, second.low),
            operator.apply(type, first.low, second.high),
            operator.apply(type, first.high, second.low),
            operator.apply(type, first.high, second.high));
      }
    }
    return image;
  }

  @Override
  public List<Fault> faults() {
    Fault overflow =
        new Fault(
            FaultKind.OVERFLOW,
            true,
            operands -> image(operator, operands.get(0), operands.get(1)).overflows(),
            this::overflows,
            () -> Optional.of(overflowCondition()));
    return operator == Operator.DIVIDE
        ? List.of(Domain.zeroDivisor(call), overflow)
        : List.of(overflow);
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return image(operator, operands.get(0), operands.get(1)).values();
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet left = operands.get(0);
    ValueSet right = operator == Operator.DIVIDE ? operands.get(1).withoutZero() : operands.get(1);
    if (result.mayBe(NAN)) {
      return List.of(left, right);
    }
    left = result.isFinite() ? Floats.finite(left) : left.with(NAN, false);
    right =
        result.isFinite() && operator != Operator.DIVIDE
            ? Floats.finite(right)
            : right.with(NAN, false);
    return operator.isAdditive() || result.mayBeZero()
        ? List.of(left, right)
        : List.of(left.withoutZero(), right.withoutZero());
  }

  @Override
  public Symbolic encode(Site site) {
    Term finite = areFinite(site);
    Term rounded = new RoundedOperation(site, operator, exact(site)).term();
    return site.bounded(
        site.result(finite == Term.TRUE ? rounded : finite.ite(rounded, special(site))));
  }

  private Term areFinite(Site site) {
    return Floats.isFinite(call, site, 0).and(Floats.isFinite(call, site, 1));
  }

  private Term exact(Site site) {
    Term left = site.value(0);
    Term right = site.value(1);
    switch (operator) {
      case PLUS:
        return left.plus(right);
      case MINUS:
        return left.minus(right);
      case TIMES:
        return Products.of(site.formula()).times(site.operand(0), site.operand(1));
      default:
        return Products.of(site.formula())
            .over(left, right, site.operand(1).likely().range(), site.likely().range());
    }
  }

  /** The result where an operand is not finite; left unknown if that is not likely. */
  private Term special(Site site) {
    Term left = site.value(0);
    Term right = site.value(1);
    if (site.operands().stream().allMatch(operand -> operand.likely().isFinite())) {
      return site.formula().apply(operator, "special", TermSort.REAL, List.of(left, right));
    }
    Term number;
    if (operator.isAdditive()) {
      number =
          Floats.isInfinite(left).ite(left, operator == Operator.PLUS ? right : right.negate());
    } else {
      number = left.lt(0).eq(right.lt(0)).ite(TypeTerms.INFINITY, TypeTerms.NEGATIVE_INFINITY);
      number =
          operator == Operator.TIMES ? number : Floats.isInfinite(right).ite(Term.of(0), number);
    }
    return Floats.isNaN(left).or(Floats.isNaN(right)).ite(TypeTerms.NAN, number);
  }

  private Term overflows(Site site) {
    Term limit = Term.real(Rounding.overflowAt(type));
    Term exact = exact(site);
    Term tooLarge = exact.ge(limit).or(exact.le(limit.negate()));
    Term finite = areFinite(site);
    Term defined = operator == Operator.DIVIDE ? site.value(1).eq(0).not() : Term.TRUE;
    return finite.ite(defined.and(tooLarge), makesNaN(site.value(0), site.value(1)));
  }

  private Term makesNaN(Term left, Term right) {
    switch (operator) {
      case PLUS:
        return Floats.isInfinite(left).and(left.eq(right.negate()));
      case MINUS:
        return Floats.isInfinite(left).and(left.eq(right));
      case TIMES:
        return Floats.isInfinite(left)
            .and(right.eq(0))
            .or(Floats.isInfinite(right).and(left.eq(0)));
      default:
        return Floats.isInfinite(left).and(Floats.isInfinite(right));
    }
  }

  private Expr overflowCondition() {
    Expr made = Conditions.any(Conditions.newInfinity(call), Conditions.newNaN(call));
    return operator == Operator.DIVIDE
        ? Conditions.all(Conditions.compare(call.operand(1), "<>", 0), made)
        : made;
  }
}
