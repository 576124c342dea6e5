package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** UNION ALL. Each input has the types of the new columns, by position. */
public final class Union extends Rel {
  private final List<Column> columns;
  private final List<Rel> branches;

  public Union(List<Column> columns, List<Rel> branches) {
    this.columns = List.copyOf(columns);
    this.branches = List.copyOf(branches);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  public List<Rel> branches() {
    return branches;
  }

  @Override
  public List<Rel> inputs() {
    return branches;
  }

  @Override
  public List<Expr> expressions() {
    return List.of();
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Union(columns, Lists.map(branches, onInput));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.union(this);
  }
}
