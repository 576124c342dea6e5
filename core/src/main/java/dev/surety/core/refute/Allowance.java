package dev.surety.core.refute;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import java.util.List;

/**
 * How much work a search may still do. It is counted, never timed, so that a verdict is the same on
 * every machine. One unit is roughly a microsecond. A new allowance has none.
 */
final class Allowance {
  private static final int PER_STATEMENT = 300;
  private static final int PER_NODE = 30;
  private static final int PER_EXPRESSION = 5;
  private static final double PER_ROW = 0.006;

  private long limit;
  private long spent;

  /** What it costs to run a plan on no rows. That grows faster than the plan. */
  static long planning(Rel plan) {
    List<Rel> nodes = Plans.nodes(plan);
    long cost = PER_STATEMENT + (long) nodes.size() * (PER_NODE + nodes.size());
    for (Expr expr : Lists.flatMap(nodes, Rel::expressions)) {
      cost += PER_EXPRESSION * size(expr);
    }
    return cost;
  }

  private static long size(Expr expr) {
    return 1 + expr.operands().stream().mapToLong(Allowance::size).sum();
  }

  /** Counts one statement, by its {@link #planning}, its input and its {@link Workload}. */
  void spend(long planning, int cells, double rows) {
    spent += planning + cells + (long) (PER_ROW * rows);
  }

  /** Allows this much from now on, whatever was left. */
  void renew(long more) {
    limit = spent + more;
  }

  void exhaust() {
    renew(0);
  }

  boolean isLeft() {
    return spent < limit;
  }

  long left() {
    return limit - spent;
  }

  long spent() {
    return spent;
  }
}
