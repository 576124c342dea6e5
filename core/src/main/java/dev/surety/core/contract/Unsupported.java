package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import java.util.List;

/** A well-formed clause that Surety can neither prove nor check. Nothing may rest on it. */
public final class Unsupported extends Clause {
  private final String reason;

  public Unsupported(String text, Expr where, String reason) {
    super(text, where);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.unsupported(this);
  }
}
