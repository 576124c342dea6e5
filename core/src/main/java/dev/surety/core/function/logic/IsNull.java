package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** IS NULL. */
enum IsNull implements Rule {
  RULE;

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet operand = operands.get(0);
    return ValueSet.booleans(!operand.withNull(false).isEmpty(), operand.mayBeNull());
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet operand = operands.get(0);
    return List.of(
        (result.mayBeFalse() ? operand : ValueSet.none(operand.type()))
            .withNull(result.mayBeTrue()));
  }

  @Override
  public Symbolic encode(Site site) {
    return site.result(site.operand(0).isNull());
  }
}
