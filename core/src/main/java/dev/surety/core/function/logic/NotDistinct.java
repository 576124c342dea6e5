package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.function.number.Rounding;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** IS NOT DISTINCT FROM: equality, with NULL as one more value. */
enum NotDistinct implements Rule {
  RULE;

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet left = operands.get(0);
    ValueSet right = operands.get(1);
    return ValueSet.booleans(!Order.apart(left, right).isEmpty(), !left.intersect(right).isEmpty());
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet left = operands.get(0);
    ValueSet right = operands.get(1);
    if (!result.mayBeFalse()) {
      return List.of(right, left);
    }
    return result.mayBeTrue()
        ? operands
        : List.of(Order.apart(left, right), Order.apart(right, left));
  }

  @Override
  public Symbolic encode(Site site) {
    Rounding.compare(site.formula(), site.operand(0), site.operand(1));
    return site.result(site.operand(0).sameAs(site.operand(1)));
  }
}
