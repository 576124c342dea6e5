package dev.surety.core.rewrite;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves each {@code random()} of a node into a column below it, so that the test of a fault and the
 * expression that it guards see the same draw.
 */
final class Draws {
  private Draws() {}

  /** A plan with the node's rows and columns; the node itself if it draws nothing. */
  static Rel hoist(Rel node) {
    if (node.inputs().size() != 1 || node.expressions().stream().noneMatch(Draws::isOverADraw)) {
      return node;
    }
    List<Assignment> draws = new ArrayList<>();
    Rel reading = node.map(input -> input, expr -> hoist(expr, draws));
    Rel input = node.inputs().get(0);
    Rel drawn =
        new Project(input, Lists.concat(Lists.map(input.columns(), Assignment::keep), draws));
    return new Project(
        reading.map(old -> drawn, expr -> expr), Lists.map(node.columns(), Assignment::keep));
  }

  private static Expr hoist(Expr expr, List<Assignment> draws) {
    if (!isDraw(expr)) {
      return expr.mapOperands(operand -> hoist(operand, draws));
    }
    Assignment draw = Assignment.named("draw", expr);
    draws.add(draw);
    return draw.column();
  }

  private static boolean isOverADraw(Expr expr) {
    return !isDraw(expr) && hasDraw(expr);
  }

  private static boolean hasDraw(Expr expr) {
    return isDraw(expr) || expr.operands().stream().anyMatch(Draws::hasDraw);
  }

  private static boolean isDraw(Expr expr) {
    return expr instanceof Call
        && expr.operands().isEmpty()
        && Catalogue.determinism(expr) == Determinism.VOLATILE;
  }
}
