package dev.surety.core.facts;

import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.function.aggregate.AggregateRule;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the aggregates of one group say of each other. */
final class AggregateRelations {
  private final RowFacts row;
  private final Map<List<Object>, Column> outputs = new HashMap<>();
  private final List<Implication> found = new ArrayList<>();

  private AggregateRelations(List<AggregateCall> calls, RowFacts row) {
    this.row = row;
    for (AggregateCall call : calls) {
      outputs.put(
          signature(call.name(), call.arguments(), call.filter(), call.distinct()), call.output());
    }
  }

  static List<Implication> of(List<AggregateCall> calls, RowFacts input) {
    AggregateRelations relations = new AggregateRelations(calls, input);
    Lists.filter(calls, call -> Terms.areStable(call.expressions())).forEach(relations::relate);
    return relations.found;
  }

  private List<Object> signature(String name, List<Expr> arguments, Expr filter, boolean distinct) {
    return List.of(name, row.resolve(arguments), row.resolve(filter), distinct);
  }

  private Optional<Column> find(String name, List<Expr> arguments, Expr filter) {
    return Optional.ofNullable(outputs.get(signature(name, arguments, filter, false)));
  }

  private void relate(AggregateCall call) {
    Column output = call.output();
    if (call.name().equals("count") || call.name().equals("count_star")) {
      find("count_star", List.of(), Literal.TRUE).ifPresent(all -> atMost(output, all));
      find(call.name(), call.arguments(), call.filter()).ifPresent(all -> atMost(output, all));
    } else if (call.name().equals("min")) {
      find("max", call.arguments(), call.filter()).ifPresent(max -> atMost(output, max));
    }
    AggregateRule rule = AggregateCatalogue.rule(call);
    if (rule.nulls() == AggregateRule.Nulls.IF_NO_ROWS) {
      countOf(rule.skipsNullsOf(), call.filter()).ifPresent(count -> nullJustIfZero(output, count));
    }
  }

  /** The call, if there is one, that counts the rows with no NULL in these arguments. */
  private Optional<Column> countOf(List<Expr> arguments, Expr filter) {
    return find("count", arguments, filter)
        .or(
            () ->
                row.holds(Terms.notNull(arguments))
                    ? find("count_star", List.of(), filter)
                    : Optional.empty());
  }

  private void atMost(Column low, Column high) {
    if (!low.equals(high) && !low.type().isNested()) {
      when(Exprs.isNotNull(low), Exprs.compare("<=", low, high));
      when(Exprs.isNotNull(high), Exprs.isNotNull(low));
    }
  }

  private void nullJustIfZero(Column output, Column count) {
    Expr zero = Exprs.compare("=", count, Literal.of(count.type(), 0));
    when(zero, Exprs.isNull(output));
    when(Exprs.isNull(output), zero);
  }

  private void when(Expr guard, Expr consequence) {
    found.add(new Implication(List.of(guard), Map.of(consequence, Sets.TRUE)));
  }
}
