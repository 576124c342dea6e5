package dev.surety.sql.write;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Tells which expressions may not be moved or repeated freely. None looks inside a subquery. */
final class Hazards {
  private final Predicate<Expr> throwing;

  Hazards(Predicate<Expr> throwing) {
    this.throwing = throwing;
  }

  /** Whether this node alone can make the engine raise. */
  boolean is(Expr node) {
    return throwing.test(node);
  }

  boolean anyIn(Expr expr) {
    return contains(expr, throwing);
  }

  List<Expr> in(Expr expr) {
    List<Expr> found = new ArrayList<>();
    Plans.forEachExpr(
        expr,
        node -> {
          if (is(node)) {
            found.add(node);
          }
        });
    return found;
  }

  /** Whether two evaluations on one row may differ. Any subquery is taken to. */
  static boolean isUnstable(Expr expr) {
    return contains(expr, node -> node instanceof Subquery || isVolatileCall(node));
  }

  static boolean isVolatile(Expr expr) {
    return contains(expr, Hazards::isVolatileCall);
  }

  /** Whether it reads no column and no query, so that an optimizer may fold it. */
  static boolean isConstant(Expr expr) {
    return !contains(expr, node -> node instanceof Column || node instanceof Subquery);
  }

  static boolean contains(Expr expr, Predicate<Expr> test) {
    if (test.test(expr)) {
      return true;
    }
    for (Expr operand : expr.operands()) {
      if (contains(operand, test)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isVolatileCall(Expr node) {
    return node instanceof Call && Catalogue.determinism(node) == Determinism.VOLATILE;
  }
}
