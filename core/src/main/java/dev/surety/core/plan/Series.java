package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The values of {@code range} or {@code generate_series}. */
public final class Series extends Rel {
  private final Column column;
  private final Expr start;
  private final Expr stop;
  private final Expr step;
  private final boolean inclusive;
  private final List<Column> columns;

  public Series(Column column, Expr start, Expr stop, Expr step, boolean inclusive) {
    this.column = column;
    this.start = start;
    this.stop = stop;
    this.step = step;
    this.inclusive = inclusive;
    this.columns = List.of(column);
  }

  /** From the arguments of {@code range}: a stop; a start and a stop; or those and a step. */
  public static Series of(Column column, List<Expr> arguments, boolean inclusive) {
    return new Series(
        column,
        arguments.size() > 1 ? arguments.get(0) : Literal.of(Type.BIGINT, 0),
        arguments.get(arguments.size() > 1 ? 1 : 0),
        arguments.size() > 2 ? arguments.get(2) : Literal.of(Type.BIGINT, 1),
        inclusive);
  }

  public Column column() {
    return column;
  }

  public Expr start() {
    return start;
  }

  public Expr stop() {
    return stop;
  }

  public Expr step() {
    return step;
  }

  /** Whether {@link #stop()} itself may be produced. */
  public boolean inclusive() {
    return inclusive;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Rel> inputs() {
    return List.of();
  }

  @Override
  public List<Expr> expressions() {
    return List.of(start, stop, step);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Series(
        column, onExpr.apply(start), onExpr.apply(stop), onExpr.apply(step), inclusive);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.series(this);
  }
}
