package dev.surety.core.hazard;

import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Counterexample;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * The rows on which an expression is evaluated: all that may be, for proofs, and some that are, for
 * replays.
 */
final class Reach {
  private final Function<Boolean, Rel> contexts;
  private final Rel asWritten;
  @Nullable private Rel possible;

  /**
   * {@code contexts} makes the rows for a replay when given true, and for a proof when given false.
   */
  Reach(Rel asWritten, Function<Boolean, Rel> contexts) {
    this.asWritten = asWritten;
    this.contexts = contexts;
  }

  Rel possible() {
    if (possible == null) {
      possible = contexts.apply(false);
    }
    return possible;
  }

  /**
   * Searches the rows that reach it in the plan as written, then those that an optimizer may add.
   */
  Optional<Counterexample> search(Function<Rel, Optional<Counterexample>> within) {
    return within
        .apply(asWritten)
        .or(
            () -> {
              Rel loose = contexts.apply(true);
              return Plans.nodes(loose).size() == Plans.nodes(asWritten).size()
                  ? Optional.empty()
                  : within.apply(loose);
            });
  }
}
