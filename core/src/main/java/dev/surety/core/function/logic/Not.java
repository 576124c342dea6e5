package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** NOT. */
enum Not implements Rule {
  RULE;

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return negated(operands.get(0));
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return List.of(negated(result));
  }

  @Override
  public Symbolic encode(Site site) {
    return site.result(site.value(0).not());
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return true;
  }

  private static ValueSet negated(ValueSet set) {
    return ValueSet.booleans(set.mayBeTrue(), set.mayBeFalse());
  }
}
