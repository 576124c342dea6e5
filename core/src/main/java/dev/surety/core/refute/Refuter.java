package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Counterexample;
import java.util.List;
import java.util.Optional;

/** Finds counterexamples for one model. Not thread-safe. */
public final class Refuter {
  public Refuter(Replay replay, Knowledge knowledge) {}

  /** Inputs on which {@code plan}, whose rows are those of {@code subject}, breaks a clause. */
  public Optional<Counterexample> breaking(
      Rel plan, Table subject, Clause clause, List<Seed> seeds, Effort effort) {
    return Optional.empty();
  }

  /** Inputs on which a plan has a row. */
  public Optional<Counterexample> reaching(Rel plan, List<Seed> seeds, Effort effort) {
    return Optional.empty();
  }

  /** Inputs on which a plan raises under the reference semantics. */
  public Optional<Counterexample> raising(Rel plan, List<Seed> seeds, Effort effort) {
    return Optional.empty();
  }
}
