package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** Rows written out. A SELECT with no FROM reads one row of no columns. */
public final class Values extends Rel {
  private final List<Column> columns;
  private final List<List<Expr>> rows;

  public Values(List<Column> columns, List<List<Expr>> rows) {
    this.columns = List.copyOf(columns);
    this.rows = List.copyOf(rows);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  public List<List<Expr>> rows() {
    return rows;
  }

  public static Values oneRow() {
    return new Values(List.of(), List.of(List.of()));
  }

  @Override
  public List<Rel> inputs() {
    return List.of();
  }

  @Override
  public List<Expr> expressions() {
    return Lists.flatMap(rows, row -> row);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Values(columns, Lists.map(rows, row -> Lists.map(row, onExpr)));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.values(this);
  }
}
