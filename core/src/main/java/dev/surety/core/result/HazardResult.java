package dev.surety.core.result;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** A place where the model may raise under its stated preconditions. */
public final class HazardResult {
  private final FaultKind kind;
  private final String expression;
  private final int position;
  private final Verdict verdict;
  @Nullable private final Counterexample counterexample;
  private final Map<Table, List<Clause>> needs;
  private final boolean remote;
  @Nullable private final String advice;
  @Nullable private final String rewrite;

  public HazardResult(
      FaultKind kind,
      String expression,
      int position,
      Verdict verdict,
      @Nullable Counterexample counterexample,
      Map<Table, List<Clause>> needs,
      boolean remote,
      @Nullable String advice,
      @Nullable String rewrite) {
    this.kind = kind;
    this.expression = expression;
    this.position = position;
    this.verdict = verdict;
    this.counterexample = counterexample;
    this.needs = Collections.unmodifiableMap(new LinkedHashMap<>(needs));
    this.remote = remote;
    this.advice = advice;
    this.rewrite = rewrite;
  }

  public FaultKind kind() {
    return kind;
  }

  public String expression() {
    return expression;
  }

  /** The offset in the SQL of the model. */
  public int position() {
    return position;
  }

  /** PROVED only given {@link #needs()}, where the policy assumes them. */
  public Verdict verdict() {
    return verdict;
  }

  @Nullable
  public Counterexample counterexample() {
    return counterexample;
  }

  /** Preconditions that rule it out. */
  public Map<Table, List<Clause>> needs() {
    return needs;
  }

  /** Whether only absurd values reach it, so that a report may fold it with others. */
  public boolean remote() {
    return remote;
  }

  /** A change to the SQL that would do instead. */
  @Nullable
  public String advice() {
    return advice;
  }

  /** An expression to write in place of {@link #expression()}, if the advice is one. */
  @Nullable
  public String rewrite() {
    return rewrite;
  }
}
