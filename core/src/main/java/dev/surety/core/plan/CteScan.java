package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The rows of a shared plan, in fresh columns. The shared plan is not among its inputs. */
public final class CteScan extends Rel {
  private final Cte cte;
  private final List<Column> columns;

  public CteScan(Cte cte, List<Column> columns) {
    this.cte = cte;
    this.columns = List.copyOf(columns);
  }

  public Cte cte() {
    return cte;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  public static CteScan of(Cte cte) {
    return new CteScan(cte, Lists.map(cte.plan().columns(), Column::fresh));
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
    return visitor.cteScan(this);
  }
}
