package dev.surety.core.facts;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Subquery;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Questions about expressions, and their renaming. None looks into the plan of a subquery. */
final class Terms {
  private Terms() {}

  static Expr rename(Expr expr, Map<? extends Expr, ? extends Expr> names) {
    if (expr instanceof Column) {
      Expr name = names.get(expr);
      return name == null ? expr : name;
    }
    return names.isEmpty() ? expr : expr.mapOperands(operand -> rename(operand, names));
  }

  static List<Expr> rename(
      Collection<? extends Expr> exprs, Map<? extends Expr, ? extends Expr> names) {
    return Lists.map(exprs, expr -> rename(expr, names));
  }

  /** Whether this node gives one value whenever it is evaluated on identical operands. */
  static boolean isFunction(Expr expr) {
    return !(expr instanceof Subquery) && Catalogue.determinism(expr) != Determinism.VOLATILE;
  }

  /** Whether it has the same value each time it is evaluated on one row. */
  static boolean isStable(Expr expr) {
    return isFunction(expr) && areStable(expr.operands());
  }

  static boolean areStable(Collection<? extends Expr> exprs) {
    for (Expr expr : exprs) {
      if (!isStable(expr)) {
        return false;
      }
    }
    return true;
  }

  /** Whether it reads a column that passes the test. */
  static boolean reads(Expr expr, Predicate<Column> test) {
    return expr instanceof Column ? test.test((Column) expr) : anyReads(expr.operands(), test);
  }

  static boolean anyReads(Collection<? extends Expr> exprs, Predicate<Column> test) {
    for (Expr expr : exprs) {
      if (reads(expr, test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it says, when TRUE, that its two operands are equal. */
  static boolean isEquality(Expr expr) {
    return Exprs.isCall(expr, "=") || Exprs.isCall(expr, "is_not_distinct_from");
  }

  static List<Expr> notNull(Collection<? extends Expr> exprs) {
    return Lists.map(exprs, Exprs::isNotNull);
  }
}
