package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** A recursive CTE: the anchor, then the step over the rows last added, until it adds none. */
public final class Recursion extends Rel {
  private final Table working;
  private final List<Column> columns;
  private final Rel anchor;
  private final Rel step;
  private final boolean distinct;

  public Recursion(Table working, List<Column> columns, Rel anchor, Rel step, boolean distinct) {
    this.working = working;
    this.columns = List.copyOf(columns);
    this.anchor = anchor;
    this.step = step;
    this.distinct = distinct;
  }

  /** Stands for the rows last added. The step reads it by {@link WorkingScan}. */
  public Table working() {
    return working;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  public Rel anchor() {
    return anchor;
  }

  public Rel step() {
    return step;
  }

  /** Whether it is UNION rather than UNION ALL. */
  public boolean distinct() {
    return distinct;
  }

  @Override
  public List<Rel> inputs() {
    return List.of(anchor, step);
  }

  @Override
  public List<Expr> expressions() {
    return List.of();
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Recursion(working, columns, onInput.apply(anchor), onInput.apply(step), distinct);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.recursion(this);
  }
}
