package dev.surety;

import java.util.Locale;

/** The answer to one question about a model. */
public enum Verdict {
  /** It holds on every input that meets the preconditions. */
  PROVED,
  /** Input rows that meet the preconditions and break it were replayed on DuckDB. */
  REFUTED,
  /** Neither. */
  UNKNOWN;

  static Verdict of(dev.surety.core.result.Verdict verdict) {
    return valueOf(verdict.name());
  }

  /** The name in reports. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
