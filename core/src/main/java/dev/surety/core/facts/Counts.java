package dev.surety.core.facts;

import java.math.BigDecimal;

/** Arithmetic on bounds of row counts, which stops at the most rows that a relation can have. */
final class Counts {
  static final long UNBOUNDED = Long.MAX_VALUE;

  private Counts() {}

  static long of(BigDecimal number) {
    return number.max(BigDecimal.ZERO).min(BigDecimal.valueOf(UNBOUNDED)).longValue();
  }

  static long plus(long first, long second) {
    return first > UNBOUNDED - second ? UNBOUNDED : first + second;
  }

  static long times(long first, long second) {
    return second != 0 && first > UNBOUNDED / second ? UNBOUNDED : first * second;
  }
}
