package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** The tests for NaN and the infinities. */
enum FloatTest implements Rule {
  IS_NAN,
  IS_INFINITE,
  IS_FINITE;

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return ValueSet.booleans(
        !giving(false, operands.get(0)).isEmpty(), !giving(true, operands.get(0)).isEmpty());
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return result.mayBeTrue() && result.mayBeFalse()
        ? operands
        : List.of(giving(result.mayBeTrue(), operands.get(0)));
  }

  @Override
  public Symbolic encode(Site site) {
    Term value = site.value(0);
    if (this == IS_FINITE) {
      return site.result(Floats.isFinite(value));
    }
    return site.result(this == IS_NAN ? Floats.isNaN(value) : Floats.isInfinite(value));
  }

  /** The values in the set for which the test has an outcome. */
  private ValueSet giving(boolean outcome, ValueSet set) {
    ValueSet kept = (this == IS_FINITE) == outcome ? set : set.within(null);
    kept = (this == IS_NAN) == outcome ? kept : kept.with(NAN, false);
    return (this == IS_INFINITE) == outcome
        ? kept
        : kept.with(POSITIVE_INFINITY, false).with(NEGATIVE_INFINITY, false);
  }
}
