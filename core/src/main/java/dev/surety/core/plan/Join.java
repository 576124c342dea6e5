package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Pairs of rows that meet a condition. A right join is a left join with its sides swapped. The
 * right side of any but a full join may read the left's columns, which makes it lateral.
 */
public final class Join extends Rel {
  private final Kind kind;
  private final Rel left;
  private final Rel right;
  private final Expr condition;
  private final int position;
  private final List<Column> columns;

  public Join(Kind kind, Rel left, Rel right, Expr condition, int position) {
    this.kind = kind;
    this.left = left;
    this.right = right;
    this.condition = condition;
    this.position = position;
    this.columns =
        kind.keepsRight() ? Lists.concat(left.columns(), right.columns()) : left.columns();
  }

  public Kind kind() {
    return kind;
  }

  public Rel left() {
    return left;
  }

  public Rel right() {
    return right;
  }

  public Expr condition() {
    return condition;
  }

  public int position() {
    return position;
  }

  /** The kinds of join. A cross join is an inner join on TRUE. */
  public enum Kind {
    INNER,
    LEFT,
    FULL,
    SEMI,
    ANTI;

    /** Whether the right side's columns are in the result. */
    public boolean keepsRight() {
      return this != SEMI && this != ANTI;
    }
  }

  public static Join of(Kind kind, Rel left, Rel right, Expr condition) {
    return new Join(kind, left, right, condition, Expr.NOWHERE);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Rel> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<Expr> expressions() {
    return List.of(condition);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Join(
        kind, onInput.apply(left), onInput.apply(right), onExpr.apply(condition), position);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.join(this);
  }
}
