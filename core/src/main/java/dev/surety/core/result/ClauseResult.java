package dev.surety.core.result;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** The verdict on one clause. */
public final class ClauseResult {
  private final Table subject;
  private final Clause clause;
  private final Verdict verdict;
  @Nullable private final String reason;
  @Nullable private final Counterexample counterexample;
  private final Map<Table, List<Clause>> wouldHoldWith;
  @Nullable private final String advice;

  public ClauseResult(
      Table subject,
      Clause clause,
      Verdict verdict,
      @Nullable String reason,
      @Nullable Counterexample counterexample,
      Map<Table, List<Clause>> wouldHoldWith,
      @Nullable String advice) {
    this.subject = subject;
    this.clause = clause;
    this.verdict = verdict;
    this.reason = reason;
    this.counterexample = counterexample;
    this.wouldHoldWith = Collections.unmodifiableMap(new LinkedHashMap<>(wouldHoldWith));
    this.advice = advice;
  }

  /** The model itself for an {@code ensures}, the upstream model for a {@code requires}. */
  public Table subject() {
    return subject;
  }

  public Clause clause() {
    return clause;
  }

  public Verdict verdict() {
    return verdict;
  }

  /** What stood in the way of an unknown. */
  @Nullable
  public String reason() {
    return reason;
  }

  @Nullable
  public Counterexample counterexample() {
    return counterexample;
  }

  /** Further preconditions under which it is proved. */
  public Map<Table, List<Clause>> wouldHoldWith() {
    return wouldHoldWith;
  }

  /** A change to the SQL that would do instead. */
  @Nullable
  public String advice() {
    return advice;
  }
}
