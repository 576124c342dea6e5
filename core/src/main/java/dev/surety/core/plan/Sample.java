package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** An arbitrary sub-bag of the input. */
public final class Sample extends Rel {
  private final Rel input;
  private final String method;
  @Nullable private final Long maxRows;
  private final List<Column> columns;

  public Sample(Rel input, String method, @Nullable Long maxRows) {
    this.input = input;
    this.method = method;
    this.maxRows = maxRows;
    this.columns = input.columns();
  }

  public Rel input() {
    return input;
  }

  /** What follows USING SAMPLE, as DuckDB reads it. */
  public String method() {
    return method;
  }

  @Nullable
  public Long maxRows() {
    return maxRows;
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
    return List.of();
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Sample(onInput.apply(input), method, maxRows);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.sample(this);
  }
}
