package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import java.util.List;

/** There are at most so many rows. */
public final class MaxRows extends Clause {
  private final long limit;

  public MaxRows(String text, Expr where, long limit) {
    super(text, where);
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.maxRows(this);
  }
}
