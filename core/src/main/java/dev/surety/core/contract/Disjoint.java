package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import java.util.List;

/**
 * Among rows of equal key, no two ranges [low, high) share a point. Low is never NULL; a NULL high
 * is open-ended. Both are of one type.
 */
public final class Disjoint extends Clause {
  private final Expr low;
  private final Expr high;
  private final List<Expr> key;

  public Disjoint(String text, Expr where, Expr low, Expr high, List<Expr> key) {
    super(text, where);
    this.low = low;
    this.high = high;
    this.key = List.copyOf(key);
  }

  public Expr low() {
    return low;
  }

  public Expr high() {
    return high;
  }

  public List<Expr> key() {
    return key;
  }

  @Override
  public List<Expr> operands() {
    return Lists.concat(List.of(low, high), key);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.disjoint(this);
  }
}
