package dev.surety.core.result;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whether the model can raise. */
public final class SafetyResult {
  private final Verdict verdict;
  private final List<HazardResult> hazards;
  private final Map<Table, List<Clause>> needs;
  private final Map<Table, List<Clause>> assumed;

  public SafetyResult(
      Verdict verdict,
      List<HazardResult> hazards,
      Map<Table, List<Clause>> needs,
      Map<Table, List<Clause>> assumed) {
    this.verdict = verdict;
    this.hazards = List.copyOf(hazards);
    this.needs = Collections.unmodifiableMap(new LinkedHashMap<>(needs));
    this.assumed = Collections.unmodifiableMap(new LinkedHashMap<>(assumed));
  }

  public Verdict verdict() {
    return verdict;
  }

  public List<HazardResult> hazards() {
    return hazards;
  }

  /**
   * The needs of all hazards, merged. Keyed by source, or by a model if they cannot be pushed
   * through it.
   */
  public Map<Table, List<Clause>> needs() {
    return needs;
  }

  /** Those needs that the policy assumes, which a run must therefore check. */
  public Map<Table, List<Clause>> assumed() {
    return assumed;
  }
}
