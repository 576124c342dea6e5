package dev.surety;

/** The ways in which a step can raise. */
public enum Fault {
  /** A division or modulo by zero. */
  DIVISION_BY_ZERO,
  /** A result too large for its type, or an infinity or NaN made of ordinary numbers. */
  OVERFLOW,
  /** A value that cannot be converted. */
  FAILED_CAST,
  /** An argument outside a function's domain, such as {@code sqrt(-1)}. */
  INVALID_ARGUMENT,
  /** A scalar subquery with more than one row. */
  TOO_MANY_ROWS
}
