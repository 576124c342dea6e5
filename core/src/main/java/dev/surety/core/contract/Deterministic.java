package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import java.util.List;

/** The bag of rows depends neither on the order of the input nor on how ties break. */
public final class Deterministic extends Clause {

  public Deterministic(String text, Expr where) {
    super(text, where);
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.deterministic(this);
  }
}
