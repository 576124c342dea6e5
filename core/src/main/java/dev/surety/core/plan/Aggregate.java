package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** One row for each group; with no keys, exactly one row. DISTINCT is keys with no aggregates. */
public final class Aggregate extends Rel {
  private final Rel input;
  private final List<Assignment> keys;
  private final List<AggregateCall> aggregates;
  private final List<Column> columns;

  public Aggregate(Rel input, List<Assignment> keys, List<AggregateCall> aggregates) {
    this.input = input;
    this.keys = List.copyOf(keys);
    this.aggregates = List.copyOf(aggregates);
    this.columns =
        Lists.concat(
            Lists.map(keys, Assignment::column), Lists.map(aggregates, AggregateCall::output));
  }

  public Rel input() {
    return input;
  }

  /** The keys, each in a new column. */
  public List<Assignment> keys() {
    return keys;
  }

  public List<AggregateCall> aggregates() {
    return aggregates;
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
    return new Aggregate(
        onInput.apply(input),
        Lists.map(keys, each -> each.map(onExpr)),
        Lists.map(aggregates, each -> each.map(onExpr)));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.aggregate(this);
  }
}
