package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** AND and OR, of any number of operands. One value decides the result, whatever the others are. */
enum Connective implements Rule {
  AND,
  OR;

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    boolean anyDecides = false;
    boolean allNeutral = true;
    boolean anyNull = false;
    boolean noneDecides = true;
    for (ValueSet operand : operands) {
      anyDecides |= mayDecide(operand);
      allNeutral &= mayBeNeutral(operand);
      anyNull |= operand.mayBeNull();
      noneDecides &= mayBeNeutral(operand) || operand.mayBeNull();
    }
    return set(anyDecides, anyNull && noneDecides, allNeutral);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet allowed = set(mayDecide(result), mayDecide(result) || result.mayBeNull(), true);
    if (mayBeNeutral(result)) {
      return Lists.map(operands, operand -> allowed);
    }
    // Some operand is then the result itself. If only one can be, it must.
    long causes = operands.stream().filter(operand -> mayCause(operand, result)).count();
    return Lists.map(
        operands, operand -> causes == 1 && mayCause(operand, result) ? result : allowed);
  }

  @Override
  public Symbolic encode(Site site) {
    List<Symbolic> operands = site.operands();
    Term decided = Term.any(Lists.map(operands, this == OR ? Symbolic::isTrue : Symbolic::isFalse));
    Term anyNull = Term.any(Lists.map(operands, Symbolic::isNull));
    return site.result(anyNull.and(decided.not()), this == OR ? decided : decided.not());
  }

  private boolean mayCause(ValueSet operand, ValueSet result) {
    return (mayDecide(operand) && mayDecide(result)) || (operand.mayBeNull() && result.mayBeNull());
  }

  private boolean mayDecide(ValueSet set) {
    return this == OR ? set.mayBeTrue() : set.mayBeFalse();
  }

  private boolean mayBeNeutral(ValueSet set) {
    return this == OR ? set.mayBeFalse() : set.mayBeTrue();
  }

  private ValueSet set(boolean deciding, boolean isNull, boolean neutral) {
    return (this == OR
            ? ValueSet.booleans(neutral, deciding)
            : ValueSet.booleans(deciding, neutral))
        .withNull(isNull);
  }
}
