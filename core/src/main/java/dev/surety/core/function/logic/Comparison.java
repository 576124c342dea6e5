package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.function.number.Rounding;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** The six comparisons, of two values of one type that is not nested. */
enum Comparison implements Rule {
  // Each stands opposite its negation.
  EQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  UNEQUAL;

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet left = operands.get(0);
    ValueSet right = operands.get(1);
    return ValueSet.booleans(negation().mayHold(left, right), mayHold(left, right));
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    if (result.mayBeTrue() && result.mayBeFalse()) {
      return operands;
    }
    Comparison holding = result.mayBeTrue() ? this : negation();
    return List.of(
        holding.narrow(operands.get(0), operands.get(1)),
        holding.mirror().narrow(operands.get(1), operands.get(0)));
  }

  @Override
  public Symbolic encode(Site site) {
    Rounding.compare(site.formula(), site.operand(0), site.operand(1));
    return site.result(holds(site.value(0), site.value(1)));
  }

  private Term holds(Term left, Term right) {
    switch (this) {
      case EQUAL:
        return left.eq(right);
      case LESS:
        return left.lt(right);
      case AT_MOST:
        return left.le(right);
      default:
        return negation().holds(left, right).not();
    }
  }

  private boolean mayHold(ValueSet left, ValueSet right) {
    return !narrow(left, right).isEmpty() && !mirror().narrow(right, left).isEmpty();
  }

  /** The left operands for which it holds with some right one. */
  private ValueSet narrow(ValueSet left, ValueSet right) {
    switch (this) {
      case EQUAL:
        return left.intersect(right);
      case UNEQUAL:
        return Order.apart(left, right);
      case LESS:
      case AT_MOST:
        return Order.below(left, right, this == AT_MOST);
      default:
        return Order.above(left, right, this == AT_LEAST);
    }
  }

  private Comparison negation() {
    return values()[UNEQUAL.ordinal() - ordinal()];
  }

  /** The comparison that holds with the operands swapped. */
  private Comparison mirror() {
    switch (this) {
      case LESS:
        return GREATER;
      case AT_MOST:
        return AT_LEAST;
      case GREATER:
        return LESS;
      case AT_LEAST:
        return AT_MOST;
      default:
        return this;
    }
  }
}
