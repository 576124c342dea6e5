package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import java.util.List;

/** Text with a collation compares by rules that plans do not have, so it may only pass through. */
final class Collations {
  private Collations() {}

  static PlanException unsupported(int position) {
    return PlanException.unsupported("computing with text that has a collation", position);
  }

  static void requirePassThrough(Rel plan) {
    for (Rel node : Plans.nodes(plan)) {
      boolean comparesRows =
          node instanceof SetOperation
              || (node instanceof Recursion && ((Recursion) node).distinct());
      for (Expr expr :
          Lists.<Expr>concat(node.expressions(), comparesRows ? node.columns() : List.of())) {
        if (!(node instanceof Project && expr instanceof Column)) {
          requireNone(expr, Expr.NOWHERE);
        }
      }
    }
  }

  /** Allows only a test for NULL, which no collation changes. */
  static void requireNone(Expr expr, int outerPosition) {
    int position = expr.position() == Expr.NOWHERE ? outerPosition : expr.position();
    if (Types.isCollated(expr.type())) {
      throw unsupported(position);
    }
    if (!(Exprs.isCall(expr, "is_null") && expr.operands().get(0) instanceof Column)) {
      expr.operands().forEach(operand -> requireNone(operand, position));
    }
  }
}
