package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A function of many rows, in an {@link Aggregate} or a {@link Window}, by DuckDB's name for it.
 * {@code count(*)} is {@code count_star}. Arguments have the types that DuckDB's overload takes.
 */
public final class AggregateCall {
  private final Column output;
  private final String name;
  private final List<Expr> arguments;
  private final boolean distinct;
  private final Expr filter;
  private final List<SortKey> order;
  private final int position;

  public AggregateCall(
      Column output,
      String name,
      List<Expr> arguments,
      boolean distinct,
      Expr filter,
      List<SortKey> order,
      int position) {
    this.output = output;
    this.name = name;
    this.arguments = List.copyOf(arguments);
    this.distinct = distinct;
    this.filter = filter;
    this.order = List.copyOf(order);
    this.position = position;
  }

  public Column output() {
    return output;
  }

  public String name() {
    return name;
  }

  public List<Expr> arguments() {
    return arguments;
  }

  public boolean distinct() {
    return distinct;
  }

  /** The FILTER condition, or TRUE. */
  public Expr filter() {
    return filter;
  }

  /** The ORDER BY inside the call. */
  public List<SortKey> order() {
    return order;
  }

  public int position() {
    return position;
  }

  public static AggregateCall of(Column output, String name, Expr... arguments) {
    return new AggregateCall(
        output, name, List.of(arguments), false, Literal.TRUE, List.of(), Expr.NOWHERE);
  }

  public Expr argument(int index) {
    return arguments.get(index);
  }

  public List<Expr> expressions() {
    return Lists.concat(arguments, List.of(filter), Lists.map(order, SortKey::value));
  }

  public AggregateCall withOutput(Column other) {
    return new AggregateCall(other, name, arguments, distinct, filter, order, position);
  }

  public AggregateCall map(UnaryOperator<Expr> rewrite) {
    return new AggregateCall(
        output,
        name,
        Lists.map(arguments, rewrite),
        distinct,
        rewrite.apply(filter),
        Lists.map(order, key -> key.map(rewrite)),
        position);
  }

  @Override
  public String toString() {
    return ExprText.of(this);
  }
}
