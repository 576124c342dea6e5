package dev.surety.core.function.aggregate;

import dev.surety.core.value.Range;
import java.math.BigDecimal;

/**
 * Bounds on doubles that are added up in any order, with rounding at each step.
 *
 * <p>Rounding is monotonic. So if every multiple of a bound b, up to n times b, is itself a double,
 * no sum of n values up to b exceeds n times b. Any bound has such a one just beyond it, with fewer
 * significant bits. Past 2^52 rows none has. There an addition is still off by no more than its
 * smaller operand, and a value lies in the smaller of two such large sums at most eleven times, so
 * a sum is off by less than a factor of 2^12.
 */
final class DoubleSums {
  private static final int BITS = 53;
  private static final BigDecimal SLACK = BigDecimal.valueOf(1 << 12);

  /** Sums of exact numbers below this are converted to doubles without rounding. */
  private static final BigDecimal EXACT_LIMIT = BigDecimal.valueOf(1L << BITS);

  /** Values up to this many units take over eight billion rows to pass {@link #EXACT_LIMIT}. */
  private static final BigDecimal FEW_UNITS = BigDecimal.valueOf(1 << 20);

  private DoubleSums() {}

  /** Holds every sum and partial sum, as long as none overflows. */
  static Range sum(Range values, Group group) {
    return new Range(
        greatestSum(values.low().negate(), group).negate(), greatestSum(values.high(), group));
  }

  private static BigDecimal greatestSum(BigDecimal high, Group group) {
    return high.signum() <= 0 ? high : greatestMean(high, group).multiply(group.size().high());
  }

  static Range mean(Range values, Group group) {
    return new Range(
        greatestMean(values.low().negate(), group).negate(), greatestMean(values.high(), group));
  }

  private static BigDecimal greatestMean(BigDecimal high, Group group) {
    int spare = BITS - (Long.SIZE - Long.numberOfLeadingZeros(group.maxRows() - 1));
    if (spare > 0) {
      return roundUp(high, spare);
    }
    if (high.signum() >= 0) {
      return roundUp(high, 1).multiply(SLACK);
    }
    // A sum of negative values is at most one of them. Dividing it may underflow.
    return new BigDecimal(Math.scalb(roundUp(high, 1).doubleValue(), -Long.SIZE));
  }

  /** The least number that is not below a double and has at most so many significant bits. */
  private static BigDecimal roundUp(BigDecimal number, int bits) {
    double value = number.doubleValue();
    double unit = Math.max(Double.MIN_VALUE, Math.scalb(1.0, Math.getExponent(value) + 1 - bits));
    return new BigDecimal(Math.ceil(value / unit)).multiply(new BigDecimal(unit));
  }

  /**
   * The mean of integers or decimals, which DuckDB adds up exactly and then divides in the widest
   * floating type of the machine. On some that is a double.
   */
  static Range meanOfExact(Range values, int scale, Group group) {
    return new Range(
        greatestExactMean(values.low().negate(), scale, group).negate(),
        greatestExactMean(values.high(), scale, group));
  }

  private static BigDecimal greatestExactMean(BigDecimal high, int scale, Group group) {
    BigDecimal units = high.abs().max(BigDecimal.ONE).movePointRight(scale);
    boolean exact =
        units.compareTo(FEW_UNITS) <= 0
            || units.multiply(group.size().high()).compareTo(EXACT_LIMIT) <= 0;
    BigDecimal error = high.abs().multiply(new BigDecimal(Math.scalb(1.0, exact ? -61 : -50)));
    return new BigDecimal(high.add(error).doubleValue());
  }
}
