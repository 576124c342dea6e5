package dev.surety.sql.write;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Window;
import javax.annotation.Nullable;

/** Whether a plan stands in a correlated query, which DuckDB runs as a join. */
final class Correlation {
  static final Correlation NONE = new Correlation(false, null);
  static final Correlation LATERAL = new Correlation(true, null);

  private final boolean correlated;

  /** A node whose row of NULLs gives the same answer as no row. */
  @Nullable private final Rel dispensable;

  private Correlation(boolean correlated, @Nullable Rel dispensable) {
    this.correlated = correlated;
    this.dispensable = dispensable;
  }

  Correlation in(Subquery subquery) {
    Rel plan = subquery.plan();
    return new Correlation(
        correlated || !Plans.outerColumns(plan).isEmpty(),
        subquery.kind() == Subquery.Kind.SCALAR ? sourceOfNull(plan) : null);
  }

  /** DuckDB drops the one row of an aggregate over no rows, unless it counts them. */
  boolean mayLoseRowOf(Aggregate node) {
    return correlated && node.keys().isEmpty() && node != dispensable;
  }

  /** Whether DuckDB may partition a window by several keys, with the outer columns that it adds. */
  boolean hasSeveralKeys(Window node) {
    return node.partition().size() > (correlated ? 0 : 1);
  }

  /** The node, at the top of a plan, whose NULLs make every column of the plan NULL. */
  private static Rel sourceOfNull(Rel plan) {
    if (!(plan instanceof Project)) {
      return plan;
    }
    Rel input = ((Project) plan).input();
    return plan.expressions().stream().allMatch(value -> isNullWith(value, input)) ? input : plan;
  }

  private static boolean isNullWith(Expr expr, Rel input) {
    if (expr instanceof Column) {
      return input.columns().contains(expr);
    }
    return (expr instanceof Cast || DuckDbDialect.isArithmetic(expr))
        && expr.operands().stream().anyMatch(operand -> isNullWith(operand, input));
  }
}
