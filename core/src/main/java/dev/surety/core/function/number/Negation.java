package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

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
import java.math.BigDecimal;
import java.util.List;

/** Unary minus and {@code abs}. Neither can fit the least signed integer. */
final class Negation implements Rule {
  private final Call call;
  private final Type type;
  private final boolean absolute;

  Negation(Call call, boolean absolute) {
    this.call = call;
    this.type = call.type();
    this.absolute = absolute;
  }

  @Override
  public List<Fault> faults() {
    return type.is(Type.Kind.INTEGER)
        ? new Domain(type, new Range(type.max().negate(), type.max()))
            .faults(FaultKind.OVERFLOW, false, call)
        : List.of();
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet operand = operands.get(0);
    if (!absolute) {
      return negated(operand);
    }
    return Pieces.map(type, operand, BigDecimal::abs)
        .with(NAN, operand.mayBe(NAN))
        .with(
            POSITIVE_INFINITY,
            operand.mayBe(POSITIVE_INFINITY) || operand.mayBe(NEGATIVE_INFINITY));
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    if (!absolute) {
      return List.of(negated(result));
    }
    ValueSet sizes =
        result.within(new Range(BigDecimal.ZERO, type.max())).with(NEGATIVE_INFINITY, false);
    return List.of(
        sizes.intersect(operands.get(0)).union(negated(sizes).intersect(operands.get(0))));
  }

  @Override
  public Symbolic encode(Site site) {
    Term value = site.value(0);
    if (absolute) {
      return site.result(value.abs());
    }
    if (wraps()) {
      return site.result(value.eq(0).ite(value, Term.integer(type.max()).plus(1).minus(value)));
    }
    return site.result(
        type.isFloating() ? value.eq(TypeTerms.NAN).ite(value, value.negate()) : value.negate());
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    ValueSet values = operands.get(0);
    Range range = values.range();
    return !absolute
        || (values.isFinite()
            && range != null
            && range.low().signum() * range.high().signum() >= 0);
  }

  /** DuckDB negates an unsigned integer modulo its type's size. */
  private boolean wraps() {
    return type.min().signum() == 0;
  }

  private ValueSet negated(ValueSet set) {
    BigDecimal size = wraps() ? type.max().add(BigDecimal.ONE) : BigDecimal.ZERO;
    return Pieces.map(type, set, value -> value.signum() == 0 ? value : size.subtract(value))
        .with(NAN, set.mayBe(NAN))
        .with(POSITIVE_INFINITY, set.mayBe(NEGATIVE_INFINITY))
        .with(NEGATIVE_INFINITY, set.mayBe(POSITIVE_INFINITY));
  }
}
