package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;

/** COALESCE: the first operand that is not NULL. */
enum Coalesce implements Rule {
  RULE;

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet result = ValueSet.none(operands.get(0).type());
    for (ValueSet operand : operands) {
      result = result.union(operand);
      if (!operand.mayBeNull()) {
        return result.withNull(false);
      }
    }
    return result;
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    // Whether the operands from each one on can give a value in the result.
    boolean[] restFits = new boolean[operands.size() + 1];
    restFits[operands.size()] = result.mayBeNull();
    for (int i = operands.size() - 1; i >= 0; i--) {
      ValueSet operand = operands.get(i);
      restFits[i] = mayGive(operand, result) || (operand.mayBeNull() && restFits[i + 1]);
    }
    List<ValueSet> narrowed = new ArrayList<>(operands);
    for (int i = 0; i < operands.size(); i++) {
      narrowed.set(i, result.withNull(restFits[i + 1]));
      if (mayGive(operands.get(i), result)) {
        break;
      }
    }
    return narrowed;
  }

  @Override
  public Symbolic encode(Site site) {
    int last = site.operands().size() - 1;
    Symbolic result = site.operand(last);
    for (int i = last - 1; i >= 0; i--) {
      Symbolic operand = site.operand(i);
      result =
          site.result(
              operand.isNull().and(result.isNull()),
              operand.isNull().ite(result.value(), operand.value()));
    }
    return result;
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return operand == 0 && !operands.get(0).mayBeNull();
  }

  private static boolean mayGive(ValueSet operand, ValueSet result) {
    return !operand.withNull(false).intersect(result).isEmpty();
  }
}
