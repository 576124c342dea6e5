package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/** Names the operators of a plan, to count what the proofs cover. */
final class Operators {
  private Operators() {}

  static Set<String> of(Rel plan) {
    Set<String> names = new TreeSet<>();
    for (Rel node : Plans.nodes(plan)) {
      names.add(node.getClass().getSimpleName());
      if (node instanceof Join) {
        Join join = (Join) node;
        names.add("Join " + join.kind());
        if (!Collections.disjoint(Plans.outerColumns(join.right()), join.left().columns())) {
          names.add("Join LATERAL");
        }
      } else if (node instanceof SetOperation) {
        names.add("SetOperation " + ((SetOperation) node).kind());
      }
      Lists.flatMap(node.expressions(), Plans::subqueries)
          .forEach(subquery -> names.add("Subquery " + subquery.kind()));
    }
    return names;
  }
}
