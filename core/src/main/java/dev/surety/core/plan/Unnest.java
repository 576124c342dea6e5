package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** Each input row once for each element of its lists, which are zipped and padded with NULLs. */
public final class Unnest extends Rel {
  private final Rel input;
  private final List<Assignment> lists;
  private final List<Column> columns;

  public Unnest(Rel input, List<Assignment> lists) {
    this.input = input;
    this.lists = List.copyOf(lists);
    this.columns = Lists.concat(input.columns(), Lists.map(lists, Assignment::column));
  }

  public Rel input() {
    return input;
  }

  /** Each new column, with the list whose elements it takes. */
  public List<Assignment> lists() {
    return lists;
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
    return Lists.map(lists, Assignment::value);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Unnest(onInput.apply(input), Lists.map(lists, each -> each.map(onExpr)));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.unnest(this);
  }
}
