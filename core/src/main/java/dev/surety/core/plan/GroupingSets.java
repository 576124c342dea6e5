package dev.surety.core.plan;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** GROUPING SETS, ROLLUP and CUBE: the UNION ALL of one aggregation for each set of keys. */
public final class GroupingSets extends Rel {
  private final Rel input;
  private final List<Assignment> keys;
  private final List<List<Column>> sets;
  private final List<AggregateCall> aggregates;
  private final Map<Column, List<Column>> groupings;
  private final List<Column> columns;

  public GroupingSets(
      Rel input,
      List<Assignment> keys,
      List<List<Column>> sets,
      List<AggregateCall> aggregates,
      Map<Column, List<Column>> groupings) {
    this.input = input;
    this.keys = List.copyOf(keys);
    this.sets = List.copyOf(sets);
    this.aggregates = List.copyOf(aggregates);
    this.groupings = Collections.unmodifiableMap(new LinkedHashMap<>(groupings));
    this.columns =
        Lists.concat(
            Lists.map(keys, Assignment::column),
            Lists.map(aggregates, AggregateCall::output),
            List.copyOf(groupings.keySet()));
  }

  public Rel input() {
    return input;
  }

  /** The keys of all sets, each in a new column. */
  public List<Assignment> keys() {
    return keys;
  }

  /** The key columns of each set. The others are NULL in its rows. */
  public List<List<Column>> sets() {
    return sets;
  }

  public List<AggregateCall> aggregates() {
    return aggregates;
  }

  /** The result of each GROUPING call, with the key columns that it asks about. */
  public Map<Column, List<Column>> groupings() {
    return groupings;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Rel> inputs() {
    return List.of(input);
  }

  @Override
  public List<Expr> expressions() {
    return Lists.concat(
        Lists.map(keys, Assignment::value), Lists.flatMap(aggregates, AggregateCall::expressions));
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new GroupingSets(
        onInput.apply(input),
        Lists.map(keys, each -> each.map(onExpr)),
        sets,
        Lists.map(aggregates, each -> each.map(onExpr)),
        groupings);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.groupingSets(this);
  }
}
