package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The rows of a source or of another model. */
public final class Scan extends Rel {
  private final Table table;
  private final List<Column> columns;

  public Scan(Table table, List<Column> columns) {
    this.table = table;
    this.columns = List.copyOf(columns);
  }

  public Table table() {
    return table;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  /** A scan with one fresh column for each of the table's, in order. */
  public static Scan of(Table table) {
    return new Scan(table, Lists.map(table.columns(), Column::fresh));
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
    return visitor.scan(this);
  }
}
