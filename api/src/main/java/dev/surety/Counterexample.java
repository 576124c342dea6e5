package dev.surety;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Input rows that meet the preconditions, and break a clause or make the model raise. */
public final class Counterexample {
  private final dev.surety.core.result.Counterexample found;

  Counterexample(dev.surety.core.result.Counterexample found) {
    this.found = found;
  }

  /** The rows of each source. One that is left out is empty. */
  public Map<String, Rows> inputs() {
    return ByTable.map(found.inputs(), Rows::new);
  }

  /** What the model gives for them, unless it raises. */
  public Optional<Rows> output() {
    return Optional.ofNullable(found.output()).map(Rows::new);
  }

  /** The indexes, from 0, of the output rows that break the clause. */
  public Set<Integer> offending() {
    return found.offending();
  }

  /** Against {@code deterministic}: another result for the same rows. */
  public Optional<Rows> otherOutput() {
    return Optional.ofNullable(found.otherOutput()).map(Rows::new);
  }
}
