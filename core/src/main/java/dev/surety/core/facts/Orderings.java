package dev.surety.core.facts;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.value.ValueSet;
import java.util.List;
import javax.annotation.Nullable;

/** Decides a comparison of two expressions from other comparisons of the same two. */
final class Orderings {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final int ANY = LESS | EQUAL | GREATER;

  private static final List<String> NAMES = List.of("<", "=", "<=", ">", "<>", ">=");

  private Orderings() {}

  /** Narrows the result of a comparison, and leaves that of any other expression as it is. */
  static ValueSet narrow(Expr expr, List<ValueSet> operands, ValueSet result, Narrowing row) {
    int asked = expr instanceof Call ? orderings(((Call) expr).name()) : 0;
    if (asked == 0 || !result.mayBeTrue() || !result.mayBeFalse()) {
      return result;
    }
    Expr left = expr.operands().get(0);
    Expr right = expr.operands().get(1);
    if (left instanceof Literal || right instanceof Literal || operands.get(0).type().isNested()) {
      return result;
    }
    int possible =
        left.equals(right) && Terms.isStable(left)
            ? EQUAL
            : known(left, right, row) & mirror(known(right, left, row));
    return result.intersect(
        ValueSet.booleans((possible & ~asked) != 0, (possible & asked) != 0).withNull(true));
  }

  /** The orderings under which a comparison is TRUE, as bits; none for any other name. */
  private static int orderings(String name) {
    return NAMES.indexOf(name) + 1;
  }

  /** The orderings that two values may stand in when neither is NULL. */
  private static int known(Expr left, Expr right, Narrowing row) {
    int possible = allowed(row.recorded(Exprs.notDistinct(left, right)), EQUAL);
    for (String name : NAMES) {
      possible &= allowed(row.recorded(Exprs.compare(name, left, right)), orderings(name));
    }
    return possible;
  }

  private static int allowed(@Nullable ValueSet truth, int whenTrue) {
    if (truth == null) {
      return ANY;
    }
    return (truth.mayBeTrue() ? whenTrue : 0) | (truth.mayBeFalse() ? ANY & ~whenTrue : 0);
  }

  private static int mirror(int bits) {
    return (bits & EQUAL) | ((bits & LESS) == 0 ? 0 : GREATER) | ((bits & GREATER) == 0 ? 0 : LESS);
  }
}
