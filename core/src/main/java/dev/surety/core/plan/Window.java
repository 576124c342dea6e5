package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The input with a column added for each function over one partitioning and order. The functions of
 * one node see ties in the same order. DISTINCT ON is a {@code row_number} and a filter.
 */
public final class Window extends Rel {
  private final Rel input;
  private final List<Expr> partition;
  private final List<SortKey> order;
  private final List<WindowCall> calls;
  private final List<Column> columns;

  public Window(Rel input, List<Expr> partition, List<SortKey> order, List<WindowCall> calls) {
    this.input = input;
    this.partition = List.copyOf(partition);
    this.order = List.copyOf(order);
    this.calls = List.copyOf(calls);
    this.columns = Lists.concat(input.columns(), Lists.map(calls, WindowCall::output));
  }

  public Rel input() {
    return input;
  }

  public List<Expr> partition() {
    return partition;
  }

  public List<SortKey> order() {
    return order;
  }

  public List<WindowCall> calls() {
    return calls;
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
        partition, Lists.map(order, SortKey::value), Lists.flatMap(calls, WindowCall::expressions));
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Window(
        onInput.apply(input),
        Lists.map(partition, onExpr),
        Lists.map(order, each -> each.map(onExpr)),
        Lists.map(calls, each -> each.map(onExpr)));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.window(this);
  }
}
