package dev.surety.core.value;

import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;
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

  /** From the least value of a type to the greatest. */
  public static Range of(Type type) {
    return new Range(type.min(), type.max());
  }

  public static Range point(BigDecimal value) {
    return new Range(value, value);
  }

  /** The range between two numbers, in either order. */
  public static Range spanning(BigDecimal first, BigDecimal second) {
    return new Range(first.min(second), first.max(second));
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
    return map(end -> end.multiply(factor));
  }

  /** The image under a function that never rises or never falls. */
  public Range map(UnaryOperator<BigDecimal> monotonic) {
    return spanning(monotonic.apply(low), monotonic.apply(high));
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
