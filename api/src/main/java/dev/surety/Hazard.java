package dev.surety;

import dev.surety.core.contract.Policy;
import dev.surety.core.result.HazardResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** A place where a model may raise under its stated preconditions. */
public final class Hazard {
  private final HazardResult result;
  @Nullable private final Location location;
  private final boolean ignored;

  Hazard(HazardResult result, @Nullable Location location, Policy policy) {
    this.result = result;
    this.location = location;
    this.ignored =
        verdict() == Verdict.PROVED && policy.onInferred(result.kind()) == Policy.OnInferred.IGNORE;
  }

  /**
   * One of {@code division_by_zero}, {@code overflow}, {@code failed_cast}, {@code
   * invalid_argument} and {@code too_many_rows}.
   */
  public String kind() {
    return result.kind().label();
  }

  /** The expression that may raise. */
  public String expression() {
    return result.expression();
  }

  /** Where its operator or function stands. */
  public Optional<Location> location() {
    return Optional.ofNullable(location);
  }

  /** Whether it cannot raise: proved only where {@code on_inferred} assumes its needs. */
  public Verdict verdict() {
    return Verdict.of(result.verdict());
  }

  /** Rows on which it raises. */
  public Optional<Counterexample> counterexample() {
    return Optional.ofNullable(result.counterexample()).map(Counterexample::new);
  }

  /** Preconditions, by table, that rule it out. */
  public Map<String, List<String>> needs() {
    return ByTable.texts(result.needs());
  }

  /** Whether only absurd values reach it. */
  public boolean remote() {
    return result.remote();
  }

  /** Whether {@code on_inferred: ignore} assumes its needs and hides its message. */
  public boolean ignored() {
    return ignored;
  }

  /** A change to the SQL that would rule it out. */
  public Optional<String> advice() {
    return Optional.ofNullable(result.advice());
  }

  /** An expression to write in place of {@link #expression()}, if the advice is one. */
  public Optional<String> rewrite() {
    return Optional.ofNullable(result.rewrite());
  }
}
