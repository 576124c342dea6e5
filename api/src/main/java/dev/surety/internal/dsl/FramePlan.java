package dev.surety.internal.dsl;

import dev.surety.core.plan.Rel;
import dev.surety.internal.text.Snippet;

/** The plan of a frame. */
public final class FramePlan {
  private final Rel plan;
  private final Snippet places;

  public FramePlan(Rel plan, Snippet places) {
    this.plan = plan;
    this.places = places;
  }

  public Rel plan() {
    return plan;
  }

  /** Stands in for a model's SQL: it is blank, but locates each position at its line of Java. */
  public Snippet places() {
    return places;
  }
}
