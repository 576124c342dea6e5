package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import java.util.List;

/** What is learnt by binding one {@link Step} over stand-ins for its inputs. */
final class Trial {
  private final From from;
  private final SharedRows rows;
  private final List<Column> columns;

  Trial(From from, Context context) {
    // Each join of a relation with itself doubles both.
    if (from.scope.bindings().size() > Limits.NESTING
        || from.plan.columns().size() > Limits.COLUMNS) {
      throw Limits.exceeded(
          "the query joins more than "
              + Limits.NESTING
              + " tables, or has more than "
              + Limits.COLUMNS
              + " columns",
          Expr.NOWHERE);
    }
    this.from = from;
    this.rows = new SharedRows(from, context.session);
    this.columns = Projections.all(from, context).columns();
  }

  SharedRows rows() {
    return rows;
  }

  Scope scope() {
    return from.scope;
  }

  List<Column> columns() {
    return columns;
  }

  boolean readsOuterColumns() {
    return !Plans.outerColumns(from.plan).isEmpty();
  }

  /** Whether the step makes one row of each row of its input, and looks at no other. */
  boolean onlyProjects() {
    Rel below = from.plan;
    while (below instanceof Project) {
      below = below.inputs().get(0);
    }
    return below instanceof CteScan;
  }
}
