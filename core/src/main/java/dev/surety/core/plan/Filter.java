package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The rows on which a condition is TRUE. */
public final class Filter extends Rel {
  private final Rel input;
  private final Expr condition;
  private final List<Column> columns;

  public Filter(Rel input, Expr condition) {
    this.input = input;
    this.condition = condition;
    this.columns = input.columns();
  }

  public Rel input() {
    return input;
  }

  public Expr condition() {
    return condition;
  }

  /** The filtered input, or the input itself if the condition is the literal TRUE. */
  public static Rel of(Rel input, Expr condition) {
    return condition.equals(Literal.TRUE) ? input : new Filter(input, condition);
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
    return List.of(condition);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Filter(onInput.apply(input), onExpr.apply(condition));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.filter(this);
  }
}
