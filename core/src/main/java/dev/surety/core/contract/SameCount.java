package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Table;
import java.util.List;

/** There are exactly as many rows as in another table. */
public final class SameCount extends Clause {
  private final Table other;

  public SameCount(String text, Expr where, Table other) {
    super(text, where);
    this.other = other;
  }

  public Table other() {
    return other;
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.sameCount(this);
  }
}
