package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import java.util.List;

/** No two rows agree on all of the key. NULLs count as equal. */
public final class Unique extends Clause {
  private final List<Expr> key;

  public Unique(String text, Expr where, List<Expr> key) {
    super(text, where);
    this.key = List.copyOf(key);
  }

  public List<Expr> key() {
    return key;
  }

  @Override
  public List<Expr> operands() {
    return key;
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.unique(this);
  }
}
