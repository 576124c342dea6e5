package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * INTERSECT or EXCEPT, under which NULLs are equal. Each side has the types of the new columns, by
 * position.
 */
public final class SetOperation extends Rel {
  private final Kind kind;
  private final boolean all;
  private final List<Column> columns;
  private final Rel left;
  private final Rel right;

  public SetOperation(Kind kind, boolean all, List<Column> columns, Rel left, Rel right) {
    this.kind = kind;
    this.all = all;
    this.columns = List.copyOf(columns);
    this.left = left;
    this.right = right;
  }

  public Kind kind() {
    return kind;
  }

  public boolean all() {
    return all;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  public Rel left() {
    return left;
  }

  public Rel right() {
    return right;
  }

  /** The two operations. */
  public enum Kind {
    INTERSECT,
    EXCEPT
  }

  @Override
  public List<Rel> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<Expr> expressions() {
    return List.of();
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new SetOperation(kind, all, columns, onInput.apply(left), onInput.apply(right));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.setOperation(this);
  }
}
