package dev.surety.sql.bind;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Refuses the correlated subqueries that DuckDB gets wrong, or accepts and then cannot run. */
final class Correlations {
  /** The aggregates, other than count, that are not NULL over no rows. */
  private static final Set<String> ZERO_WHEN_EMPTY =
      Set.of("approx_count_distinct", "entropy", "regr_count");

  private Correlations() {}

  static void requireRight(Rel plan) {
    List<AsOfJoin> asOfJoins = new ArrayList<>();
    for (Rel node : Plans.nodes(plan)) {
      for (Subquery subquery : Lists.flatMap(node.expressions(), Plans::subqueries)) {
        if (subquery.operands().size() > 1) {
          refuseIfCorrelated(
              subquery.plan(), "a comparison of several columns", subquery.position());
        }
      }
      if (node instanceof AsOfJoin) {
        asOfJoins.add((AsOfJoin) node);
      }
      // Under a condition on outer columns, an ASOF join can lose its matches.
      if (!asOfJoins.isEmpty() && !Plans.outerColumns(node).isEmpty()) {
        for (AsOfJoin join : Lists.filter(asOfJoins, Plans.nodes(node)::contains)) {
          refuseIfCorrelated(node, "an ASOF join", join.position());
        }
      }
      // For an outer row that has no inner rows it makes a row of NULLs, and mends only count.
      if (node instanceof GroupingSets && ((GroupingSets) node).sets().contains(List.of())) {
        refuseIfCorrelated(node, "the grand total of grouping sets", 0);
      } else if (node instanceof Aggregate && ((Aggregate) node).keys().isEmpty()) {
        for (AggregateCall call : ((Aggregate) node).aggregates()) {
          if (ZERO_WHEN_EMPTY.contains(call.name())) {
            refuseIfCorrelated(node, call.name(), call.position());
          }
        }
      }
    }
  }

  private static void refuseIfCorrelated(Rel node, String construct, int position) {
    if (!Plans.outerColumns(node).isEmpty()) {
      throw PlanException.unsupported(construct + " in a correlated subquery", position);
    }
  }
}
