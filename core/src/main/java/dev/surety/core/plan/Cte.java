package dev.surety.core.plan;

/** A plan that is computed once and may be read many times. It reads no outer column. */
public final class Cte {
  private final String name;
  private final Rel plan;

  public Cte(String name, Rel plan) {
    this.name = name;
    this.plan = plan;
  }

  public String name() {
    return name;
  }

  public Rel plan() {
    return plan;
  }
}
