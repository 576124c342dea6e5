package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * ORDER BY, OFFSET and LIMIT. The order of the result is that of a Sort at the top of the plan or
 * under nothing but projections.
 */
public final class Sort extends Rel {
  private final Rel input;
  private final List<SortKey> order;
  private final long offset;
  @Nullable private final Long limit;
  private final int position;
  private final List<Column> columns;

  public Sort(Rel input, List<SortKey> order, long offset, @Nullable Long limit, int position) {
    this.input = input;
    this.order = List.copyOf(order);
    this.offset = offset;
    this.limit = limit;
    this.position = position;
    this.columns = input.columns();
  }

  public Rel input() {
    return input;
  }

  public List<SortKey> order() {
    return order;
  }

  public long offset() {
    return offset;
  }

  @Nullable
  public Long limit() {
    return limit;
  }

  public int position() {
    return position;
  }

  /** Whether rows may be left out. */
  public boolean cuts() {
    return offset > 0 || limit != null;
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
    return Lists.map(order, SortKey::value);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Sort(
        onInput.apply(input), Lists.map(order, each -> each.map(onExpr)), offset, limit, position);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.sort(this);
  }
}
