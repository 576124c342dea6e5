package dev.surety.core.hazard;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Type;
import java.util.List;

/** One month equals 30 days, but the reader of a result can tell which of them was picked. */
final class Intervals {
  private Intervals() {}

  /** The output's columns that hold intervals, unless the nodes give each length one spelling. */
  static List<Column> spelledFreely(List<Column> output, List<Rel> nodes) {
    List<Column> intervals = Lists.filter(output, Intervals::holdsInterval);
    return intervals.isEmpty() || nodes.stream().anyMatch(Intervals::spellsFreely)
        ? intervals
        : List.of();
  }

  private static boolean spellsFreely(Rel node) {
    return node instanceof Scan
        ? node.columns().stream().anyMatch(Intervals::holdsInterval)
        : node.expressions().stream().anyMatch(Intervals::spellsFreely);
  }

  /** A difference of timestamps is always whole days, and less than a day more. */
  private static boolean spellsFreely(Expr expr) {
    if (expr instanceof Column || expr.type().isTemporal() || expr.type().is(Type.Kind.BOOLEAN)) {
      return false;
    }
    if (holdsInterval(expr)) {
      return !Exprs.isCall(expr, "-")
          || !expr.operands().stream().allMatch(operand -> operand.type().is(Type.Kind.TIMESTAMP));
    }
    return expr.operands().stream().anyMatch(Intervals::spellsFreely);
  }

  private static boolean holdsInterval(Expr expr) {
    return expr.type().sql().contains("INTERVAL");
  }
}
