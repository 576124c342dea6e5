package dev.surety.core.value;

import java.math.BigDecimal;
import javax.annotation.Nullable;

/** A closed interval that is not empty. */
public final class Range {
  private final BigDecimal low;
  private final BigDecimal high;

  public Range(BigDecimal low, BigDecimal high) {
    this.low = low;
    this.high = high;
    if (low.compareTo(high) > 0) {
      throw new IllegalArgumentException("empty range: " + low + " to " + high);
    }
  }

  public BigDecimal low() {
    return low;
  }

  public BigDecimal high() {
    return high;
  }

  public static Range of(long low, long high) {
    return new Range(BigDecimal.valueOf(low), BigDecimal.valueOf(high));
  }

  /** The range, or null if it would be empty. */
  @Nullable
  public static Range between(BigDecimal low, BigDecimal high) {
    return low.compareTo(high) <= 0 ? new Range(low, high) : null;
  }

  public boolean contains(BigDecimal value) {
    return low.compareTo(value) <= 0 && value.compareTo(high) <= 0;
  }

  public boolean contains(Range other) {
    return contains(other.low) && contains(other.high);
  }

  public boolean isPoint() {
    return low.compareTo(high) == 0;
  }

  /** The greatest absolute value. */
  public BigDecimal magnitude() {
    return low.abs().max(high.abs());
  }

  public Range hull(Range other) {
    return new Range(low.min(other.low), high.max(other.high));
  }

  @Nullable
  public Range intersect(Range other) {
    return between(low.max(other.low), high.min(other.high));
  }

  public Range plus(Range other) {
    return new Range(low.add(other.low), high.add(other.high));
  }

  public Range negate() {
    return new Range(high.negate(), low.negate());
  }

  public Range times(Range other) {
    return scaled(other.low).hull(scaled(other.high));
  }

  private Range scaled(BigDecimal factor) {
    BigDecimal first = low.multiply(factor);
    BigDecimal second = high.multiply(factor);
    return new Range(first.min(second), first.max(second));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Range && contains((Range) other) && ((Range) other).contains(this);
  }

  @Override
  public int hashCode() {
    return Double.hashCode(low.doubleValue() + 0.0);
  }

  @Override
  public String toString() {
    return "[" + low + ", " + high + "]";
  }
}
