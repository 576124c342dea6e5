package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Each left row with the one right row that is nearest in time, among those that meet the condition
 * and the comparison of times. A NULL time matches nothing.
 */
public final class AsOfJoin extends Rel {
  private final boolean outer;
  private final Rel left;
  private final Rel right;
  private final Expr condition;
  private final Expr leftTime;
  private final String comparison;
  private final Expr rightTime;
  private final int position;
  private final List<Column> columns;

  public AsOfJoin(
      boolean outer,
      Rel left,
      Rel right,
      Expr condition,
      Expr leftTime,
      String comparison,
      Expr rightTime,
      int position) {
    this.outer = outer;
    this.left = left;
    this.right = right;
    this.condition = condition;
    this.leftTime = leftTime;
    this.comparison = comparison;
    this.rightTime = rightTime;
    this.position = position;
    this.columns = Lists.concat(left.columns(), right.columns());
  }

  /** Whether a left row with no match is kept, padded with NULLs. */
  public boolean outer() {
    return outer;
  }

  public Rel left() {
    return left;
  }

  public Rel right() {
    return right;
  }

  /** The equalities, or TRUE. */
  public Expr condition() {
    return condition;
  }

  public Expr leftTime() {
    return leftTime;
  }

  /** One of {@code >= > <= <}, with the left time on its left. */
  public String comparison() {
    return comparison;
  }

  public Expr rightTime() {
    return rightTime;
  }

  public int position() {
    return position;
  }

  /** What every matched pair meets: the condition, and the comparison of times. */
  public Expr match() {
    return Exprs.and(condition, Exprs.compare(comparison, leftTime, rightTime));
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
    return List.of(condition, leftTime, rightTime);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new AsOfJoin(
        outer,
        onInput.apply(left),
        onInput.apply(right),
        onExpr.apply(condition),
        onExpr.apply(leftTime),
        comparison,
        onExpr.apply(rightTime),
        position);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.asOfJoin(this);
  }
}
