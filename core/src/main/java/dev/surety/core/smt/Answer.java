package dev.surety.core.smt;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A solver's answer to a {@link Query}. */
public final class Answer {
  private final Status status;
  private final Map<Term, BigDecimal> values;

  public Answer(Status status, Map<Term, BigDecimal> values) {
    this.status = status;
    this.values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  public Status status() {
    return status;
  }

  /**
   * If satisfiable, the values of the wanted terms: booleans as 0 and 1, and fractions to 60
   * digits.
   */
  public Map<Term, BigDecimal> values() {
    return values;
  }

  /** Whether the query can hold. */
  public enum Status {
    SATISFIABLE,
    UNSATISFIABLE,
    UNKNOWN
  }

  static Answer of(Status status) {
    return new Answer(status, Map.of());
  }

  public boolean isUnsatisfiable() {
    return status == Status.UNSATISFIABLE;
  }
}
