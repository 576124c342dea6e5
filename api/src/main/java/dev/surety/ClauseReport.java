package dev.surety;

import dev.surety.core.result.ClauseResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** The verdict on one {@code ensures}, or on one {@code requires} of another model. */
public final class ClauseReport {
  private final ClauseResult result;
  @Nullable private final Location location;

  ClauseReport(ClauseResult result, @Nullable Location location) {
    this.result = result;
    this.location = location;
  }

  /** The model whose rows the clause speaks of. */
  public String subject() {
    return result.subject().name();
  }

  /** The clause as written. */
  public String clause() {
    return result.clause().text();
  }

  /** Whether it holds. */
  public Verdict verdict() {
    return Verdict.of(result.verdict());
  }

  /** Where it is written. */
  public Optional<Location> location() {
    return Optional.ofNullable(location);
  }

  /** What stood in the way, if the verdict is unknown. */
  public Optional<String> reason() {
    return Optional.ofNullable(result.reason());
  }

  /** The rows that break it, if it is refuted. */
  public Optional<Counterexample> counterexample() {
    return Optional.ofNullable(result.counterexample()).map(Counterexample::new);
  }

  /** Further preconditions, by table, under which it is proved. */
  public Map<String, List<String>> wouldHoldWith() {
    return ByTable.texts(result.wouldHoldWith());
  }

  /** A change to the SQL that would make it hold. */
  public Optional<String> advice() {
    return Optional.ofNullable(result.advice());
  }
}
