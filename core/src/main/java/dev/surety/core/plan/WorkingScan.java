package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The rows that the enclosing {@link Recursion} last added, in fresh columns. */
public final class WorkingScan extends Rel {
  private final Table working;
  private final List<Column> columns;

  public WorkingScan(Table working, List<Column> columns) {
    this.working = working;
    this.columns = List.copyOf(columns);
  }

  public Table working() {
    return working;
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
    return List.of();
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return this;
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.workingScan(this);
  }
}
