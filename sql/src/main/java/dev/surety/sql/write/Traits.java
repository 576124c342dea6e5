package dev.surety.sql.write;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Window;
import java.util.Set;

/** What one node does to rows, whatever its inputs do. */
final class Traits {
  private static final Set<String> ORDER_FREE = Set.of("count_star", "count", "sum", "min", "max");

  private Traits() {}

  /** Whether its expressions are conditions on rows. */
  static boolean filters(Rel node) {
    return node instanceof Filter || node instanceof Join || node instanceof AsOfJoin;
  }

  /** Whether it leaves rows out, and yet lets a filter from above pass into its input. */
  static boolean excludesRows(Rel node) {
    return filters(node)
        || node instanceof SetOperation
        || node instanceof Sample
        || node instanceof Unnest;
  }

  /** Whether DuckDB may run it as a join. */
  static boolean combinesRows(Rel node) {
    return node instanceof Join || node instanceof AsOfJoin || node instanceof Window;
  }

  /** Whether two evaluations on the same input may give different rows. */
  static boolean varies(Rel node) {
    if (node instanceof Aggregate
        && !((Aggregate) node)
            .aggregates().stream().allMatch(call -> ORDER_FREE.contains(call.name()))) {
      return true;
    }
    // These keep one of several equal values, or round a sum of doubles.
    if ((node instanceof Aggregate || node instanceof SetOperation || node instanceof Recursion)
        && !node.columns().stream().allMatch(column -> column.type().equalMeansIdentical())) {
      return true;
    }
    return node instanceof Window
        || node instanceof GroupingSets
        || node instanceof AsOfJoin
        || node instanceof Sample
        || (node instanceof Sort && ((Sort) node).cuts())
        || node.expressions().stream().anyMatch(Hazards::isVolatile);
  }
}
