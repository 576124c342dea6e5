package dev.surety.core.function.number;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Lists;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** A function that gives its first operand, such as unary plus. */
enum Identity implements Rule {
  RULE;

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return operands.get(0);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return Lists.concat(List.of(result), operands.subList(1, operands.size()));
  }

  @Override
  public Symbolic encode(Site site) {
    return site.result(site.value(0));
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return operand == 0;
  }
}
