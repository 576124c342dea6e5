package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** NULLIF: the first operand, or NULL where it equals the second. */
enum NullIf implements Rule {
  RULE;

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet value = operands.get(0);
    ValueSet unwanted = operands.get(1);
    return Order.apart(value, unwanted)
        .withNull(value.mayBeNull() || !value.intersect(unwanted).isEmpty());
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet unwanted = operands.get(1);
    ValueSet value = result.mayBeNull() ? result.union(unwanted) : Order.apart(result, unwanted);
    return List.of(value, unwanted);
  }

  @Override
  public Symbolic encode(Site site) {
    Term equal = site.operand(1).isPresent().and(site.value(0).eq(site.value(1)));
    return site.operand(0).onlyIf(equal.not());
  }
}
