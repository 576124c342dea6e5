package dev.surety.internal.run;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Union;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the columns of sources whose values a run may read, so that only those are copied. */
public final class NeededColumns {
  private NeededColumns() {}

  /** A set that holds every table column that one of the plans or checks reads. */
  public static Set<Column> of(Collection<Rel> plans, List<Check> checks) {
    Set<Column> needed = new HashSet<>(Lists.flatMap(checks, Check::columns));
    for (Rel plan : plans) {
      List<Rel> nodes = Plans.nodes(plan);
      Set<Column> read = new HashSet<>(plan.columns());
      nodes.forEach(node -> addReadBy(node, read));
      for (Rel node : nodes) {
        if (node instanceof Scan) {
          Plans.pair(node.columns(), ((Scan) node).table().columns())
              .forEach(
                  (scanned, declared) -> {
                    if (read.contains(scanned)) {
                      needed.add(declared);
                    }
                  });
        }
      }
    }
    return needed;
  }

  /** A node reads the columns that it names, and all those of a plan that it takes by position. */
  private static void addReadBy(Rel node, Set<Column> read) {
    for (Expr expr : node.expressions()) {
      read.addAll(Plans.columnsOf(expr));
      for (Subquery subquery : Plans.subqueries(expr)) {
        read.addAll(subquery.plan().columns());
      }
    }
    if (node instanceof CteScan) {
      read.addAll(((CteScan) node).cte().plan().columns());
    }
    if (node instanceof Union || node instanceof SetOperation || node instanceof Recursion) {
      node.inputs().forEach(input -> read.addAll(input.columns()));
    }
  }
}
