package dev.surety.core.contract;

import java.util.Locale;

/** The ways in which a run can raise. */
public enum FaultKind {
  DIVISION_BY_ZERO,
  /** A result too large for its type, or an infinity or NaN made of ordinary numbers. */
  OVERFLOW,
  FAILED_CAST,
  /** An argument outside a function's domain, such as {@code sqrt(-1)} or a bad pattern. */
  INVALID_ARGUMENT,
  /** A scalar subquery with more than one row. */
  TOO_MANY_ROWS;

  /** The name in reports and settings. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
