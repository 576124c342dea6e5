package dev.surety.core.facts;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The facts of GROUP BY. A group keeps all that is known of one member, in hidden columns. */
final class Aggregations {
  private Aggregations() {}

  static RelationFacts of(Aggregate node, RelationFacts input) {
    List<Expr> keys = stableKeys(node, input);
    boolean global = node.keys().isEmpty();
    Draft draft = global ? new Draft(input.row.analysis).count(1, 1) : groups(node, keys, input);
    if (!node.aggregates().isEmpty()) {
      long least = global ? input.minRows() : 1;
      long most = input.maxRowsPer(keys);
      List<Counted> calls = Lists.map(node.aggregates(), call -> new Counted(call, input, false));
      draft.add(
          Lists.map(node.aggregates(), AggregateCall::output),
          Lists.map(calls, each -> each.rule().transfer(each.group(least, most))));
      draft.include(Lists.flatMap(calls, each -> each.inclusions(keys)));
      draft.row(draft.row.assuming(Map.of(), AggregateRelations.of(node.aggregates(), input.row)));
    }
    return draft.show(node.columns()).build();
  }

  private static List<Expr> stableKeys(Aggregate node, RelationFacts input) {
    return input.row.resolve(
        Lists.filter(Lists.map(node.keys(), Assignment::value), Terms::isStable));
  }

  private static Draft groups(Aggregate node, List<Expr> keys, RelationFacts input) {
    Draft draft = input.draft().some();
    if (!input.covers.isEmpty()) {
      Predicate<Column> fixed = input.closure().fixedBy(keys);
      draft.cover(Lists.map(input.covers, cover -> cover.restrict(fixed)));
    }
    return Projections.defineEqual(draft, node.keys())
        .key(Lists.map(node.keys(), Assignment::column))
        .count(Math.min(input.minRows(), 1), input.rowBound);
  }

  static Optional<FaultKind> possibleFault(Rel node, AggregateCall call, RelationFacts input) {
    List<Expr> keys = node instanceof Aggregate ? stableKeys((Aggregate) node, input) : List.of();
    Counted counted = new Counted(call, input, false);
    return counted.rule().canRaise()
        ? counted.rule().possibleFault(counted.group(0, input.maxRowsPer(keys)))
        : Optional.empty();
  }
}
