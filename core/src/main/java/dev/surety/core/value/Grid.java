package dev.surety.core.value;

import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The points of the number line at which a type has values. Arguments lie within its range. */
public final class Grid {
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
    if (number.abs().equals(type.max())) {
      return number;
    }
    return new BigDecimal(type.is(Type.Kind.FLOAT) ? number.floatValue() : number.doubleValue());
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
    return new BigDecimal(
        type.is(Type.Kind.FLOAT)
            ? Math.nextUp(value.floatValue())
            : Math.nextUp(value.doubleValue()));
  }

  public static BigDecimal below(Type type, BigDecimal value) {
    return above(type, value.negate()).negate();
  }
}
