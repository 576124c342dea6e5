package dev.surety.core.refute;

import dev.surety.core.plan.Rel;
import dev.surety.core.result.Counterexample;
import java.util.List;
import java.util.Optional;

/** What a counterexample must show. */
interface Goal {
  /** Tells the hints what the claim is about. */
  void describe(Hints hints);

  /**
   * The plan of the inquiry that looks for it: over sources, with marks in place of faults.
   *
   * @param breaches plans that have rows in a world that breaks a precondition
   */
  Rel inquiry(List<Rel> breaches);

  /** Whether an answer to that inquiry shows it. */
  boolean isShownBy(Answer answer);

  /** Replays the real plan and every precondition on just these rows. Only this is trusted. */
  Optional<Counterexample> confirm(World world);
}
