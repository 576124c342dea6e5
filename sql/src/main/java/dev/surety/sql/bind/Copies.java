package dev.surety.sql.bind;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lets an operator use an operand twice, though the operand must be computed once. */
final class Copies {
  private Copies() {}

  /**
   * What {@code build} makes of {@code operand}, or of a column that holds it.
   *
   * @param others the operator's other operands
   */
  static Expr share(
      Expr operand, List<Expr> others, String construct, int position, UnaryOperator<Expr> build) {
    requireSmall(operand, construct, position);
    if (Builtins.isVolatile(operand)) {
      throw PlanException.unsupported(construct + " on a volatile value", position);
    }
    if (Plans.subqueries(operand).isEmpty()) {
      return build.apply(operand);
    }
    // No CASE guards a subquery, so nothing that might raise may move into this one.
    boolean movable =
        operand instanceof Subquery
            || (operand instanceof Cast && ((Cast) operand).operand() instanceof Subquery);
    if (!movable || !others.stream().allMatch(Copies::isMovable)) {
      throw PlanException.unsupported(construct + " on a value computed from a subquery", position);
    }
    Column once = new Column("value", operand.type());
    Rel plan =
        new Project(
            new Project(Values.oneRow(), List.of(new Assignment(once, operand))),
            List.of(Assignment.named("value", build.apply(once))));
    return new Subquery(Subquery.Kind.SCALAR, plan, List.of(), "", position);
  }

  /** A subquery counts, as it is unguarded wherever it stands. */
  private static boolean isMovable(Expr expr) {
    if (expr instanceof Cast) {
      Expr operand = ((Cast) expr).operand();
      return DecimalOperands.holds(expr.type(), operand.type()) && isMovable(operand);
    }
    return expr instanceof Column || expr instanceof Literal || expr instanceof Subquery;
  }

  private static void requireSmall(Expr operand, String construct, int position) {
    Deque<Expr> open = new ArrayDeque<>(List.of(operand));
    for (int count = 0; !open.isEmpty(); count++) {
      if (count > Limits.COPIED_NODES) {
        throw Limits.exceeded(
            "the operand of " + construct + " has more than " + Limits.COPIED_NODES + " parts",
            position);
      }
      open.addAll(open.remove().operands());
    }
  }
}
