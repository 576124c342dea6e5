package dev.surety.core.result;

import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** Input rows that meet the preconditions and break a clause or reach a fault. */
public final class Counterexample {
  private final Map<Table, Rows> inputs;
  @Nullable private final Rows output;
  private final Set<Integer> offending;
  @Nullable private final Rows otherOutput;

  public Counterexample(
      Map<Table, Rows> inputs,
      @Nullable Rows output,
      Set<Integer> offending,
      @Nullable Rows otherOutput) {
    this.inputs = Collections.unmodifiableMap(new LinkedHashMap<>(inputs));
    this.output = output;
    this.offending = Collections.unmodifiableSet(new LinkedHashSet<>(offending));
    this.otherOutput = otherOutput;
  }

  /** By source. One that is left out is empty. */
  public Map<Table, Rows> inputs() {
    return inputs;
  }

  /** What the model gives for them, or null if it raises. */
  @Nullable
  public Rows output() {
    return output;
  }

  /** The indexes of the output rows that break the clause. */
  public Set<Integer> offending() {
    return offending;
  }

  /** Against {@code deterministic}: another result for the same rows. */
  @Nullable
  public Rows otherOutput() {
    return otherOutput;
  }
}
