package dev.surety.sql.bind;

import dev.surety.core.plan.Rel;
import java.util.List;

/** The plan of a {@link Relation}, and the places that its positions stand for. */
public final class BuiltPlan {
  private final Rel plan;
  private final List<Object> origins;

  BuiltPlan(Rel plan, List<Object> origins) {
    this.plan = plan;
    this.origins = List.copyOf(origins);
  }

  public Rel plan() {
    return plan;
  }

  /** The place of each position, as it was given. The first is that of the last step. */
  public List<Object> origins() {
    return origins;
  }
}
