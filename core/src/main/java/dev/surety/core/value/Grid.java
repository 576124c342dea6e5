package dev.surety.core.value;

import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import javax.annotation.Nullable;

/** The points of the number line at which a type has values. Arguments lie within its range. */
public final class Grid {
  private static final BigDecimal LEAST_DOUBLE = new BigDecimal(Double.MIN_VALUE);

  /** Two neighbours differ in length by a digit or two even where neither is a round number. */
  private static final int ROUNDER_BY = 3;

  private Grid() {}

  /** The least value that is not below {@code number}. */
  public static BigDecimal atLeast(Type type, BigDecimal number) {
    if (!type.isFloating()) {
      return number.setScale(type.scale(), RoundingMode.CEILING);
    }
    BigDecimal nearest = nearest(type, number);
    return nearest.compareTo(number) >= 0 ? nearest : above(type, nearest);
  }

  /** The nearest value of a FLOAT or DOUBLE; of two, the even one. */
  public static BigDecimal nearest(Type type, BigDecimal number) {
    return exactly(type.is(Type.Kind.FLOAT) ? number.floatValue() : toDouble(number));
  }

  /** The nearest double. The extremes are common, and have hundreds of digits to convert. */
  public static double toDouble(BigDecimal number) {
    BigDecimal size = number.abs();
    if (size.equals(Type.DOUBLE.max())) {
      return number.signum() * Double.MAX_VALUE;
    }
    return size.equals(LEAST_DOUBLE) ? number.signum() * Double.MIN_VALUE : number.doubleValue();
  }

  /** The number that a finite double stands for. */
  public static BigDecimal exactly(double value) {
    double size = Math.abs(value);
    if (size != Double.MAX_VALUE && size != Double.MIN_VALUE) {
      return new BigDecimal(value);
    }
    BigDecimal extreme = size > 1 ? Type.DOUBLE.max() : LEAST_DOUBLE;
    return value < 0 ? extreme.negate() : extreme;
  }

  /**
   * The float just below a value if it is written with fewer digits, else null. A person writes
   * {@code x > 0}, not {@code x >= 4.9e-324}.
   */
  @Nullable
  public static BigDecimal rounderBelow(Type type, BigDecimal value) {
    if (!type.isFloating() || value.signum() == 0 || value.compareTo(type.min()) <= 0) {
      return null;
    }
    BigDecimal below = below(type, value);
    boolean rounder =
        below.signum() == 0
            || lowZeroBits(below) > lowZeroBits(value) + 30
            || text(type, below).length() + ROUNDER_BY < text(type, value).length();
    return rounder ? below : null;
  }

  private static int lowZeroBits(BigDecimal value) {
    return Long.numberOfTrailingZeros(Double.doubleToLongBits(toDouble(value)));
  }

  private static String text(Type type, BigDecimal value) {
    return type.is(Type.Kind.FLOAT)
        ? Float.toString(value.floatValue())
        : Double.toString(toDouble(value));
  }

  /** The greatest value that is not above {@code number}. */
  public static BigDecimal atMost(Type type, BigDecimal number) {
    return atLeast(type, number.negate()).negate();
  }

  /** The next value above {@code value}; above the greatest, a number outside the type. */
  public static BigDecimal above(Type type, BigDecimal value) {
    if (!type.isFloating() || value.compareTo(type.max()) >= 0) {
      return value.add(BigDecimal.ONE.movePointLeft(type.scale()));
    }
    return exactly(
        type.is(Type.Kind.FLOAT) ? Math.nextUp(value.floatValue()) : Math.nextUp(toDouble(value)));
  }

  public static BigDecimal below(Type type, BigDecimal value) {
    return above(type, value.negate()).negate();
  }
}
