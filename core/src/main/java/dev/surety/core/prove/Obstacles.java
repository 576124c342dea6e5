package dev.surety.core.prove;

import dev.surety.core.contract.Knowledge;
import dev.surety.core.function.Catalogue;
import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a plan holds that the prover knows little of. */
final class Obstacles {
  private Obstacles() {}

  /** The likeliest reason why a clause of the plan is unknown, if there is a plain one. */
  static Optional<String> in(Rel plan, Knowledge knowledge) {
    for (Table table : Plans.tables(plan)) {
      if (!knowledge.isSource(table) && knowledge.definition(table) == null) {
        return Optional.of("nothing is known of the rows of " + table);
      }
    }
    return expressions(plan).stream()
        .filter(Catalogue::isUnknown)
        .findFirst()
        .map(call -> "nothing is known of " + ((Call) call).name() + "()");
  }

  /** What the catalogue's entries for a plan take on trust. */
  static List<String> assumptions(Rel plan) {
    List<AggregateCall> aggregates = Lists.flatMap(Plans.nodes(plan), Plans::aggregateCalls);
    return Stream.concat(
            expressions(plan).stream().map(expr -> Catalogue.rule(expr).assumption()),
            aggregates.stream().map(call -> AggregateCatalogue.rule(call).assumption()))
        .filter(Objects::nonNull)
        .distinct()
        .collect(Collectors.toList());
  }

  private static List<Expr> expressions(Rel plan) {
    List<Expr> all = new ArrayList<>();
    Plans.nodes(plan)
        .forEach(node -> node.expressions().forEach(expr -> Plans.forEachExpr(expr, all::add)));
    return all;
  }
}
