package dev.surety.core.contract;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import java.util.List;

/** A condition that is TRUE on every row. {@code not_null(a, b)} is one too. */
public final class RowCondition extends Clause {
  private final Expr condition;

  public RowCondition(String text, Expr where, Expr condition) {
    super(text, where);
    this.condition = condition;
  }

  public Expr condition() {
    return condition;
  }

  /** {@code not_null(column)}. */
  public static RowCondition notNull(Column column) {
    return new RowCondition("not_null(" + column + ")", Literal.TRUE, Exprs.isNotNull(column));
  }

  @Override
  public List<Expr> operands() {
    return List.of(condition);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.rowCondition(this);
  }
}
