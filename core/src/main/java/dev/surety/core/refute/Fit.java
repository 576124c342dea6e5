package dev.surety.core.refute;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Turns values into those of another type. Each method gives null where there is none. */
final class Fit {
  static final long MICROS_PER_DAY = 86_400_000_000L;

  private static final BigDecimal DAY = BigDecimal.valueOf(MICROS_PER_DAY);
  private static final long FIRST_MICRO = LocalDate.of(1, 1, 1).toEpochDay() * MICROS_PER_DAY;
  private static final long END_MICRO = LocalDate.of(10_000, 1, 1).toEpochDay() * MICROS_PER_DAY;
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,38}(\\.\\d{1,38})?");

  /** No exact type has more digits before or after the point. */
  private static final int MAX_DIGITS = 40;

  private Fit() {}

  /** The nearest value of a numeric type. */
  @Nullable
  static Literal number(Type type, BigDecimal number) {
    if (type.isFloating()) {
      return floating(type, number.doubleValue(), false);
    }
    int magnitude = number.precision() - number.scale();
    if (magnitude > MAX_DIGITS) {
      return null;
    }
    BigDecimal rounded =
        (magnitude < -MAX_DIGITS ? BigDecimal.ZERO : number)
            .setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.compareTo(type.min()) < 0 || rounded.compareTo(type.max()) > 0
        ? null
        : new Literal(type, rounded);
  }

  @Nullable
  static Literal floating(Type type, double number, boolean mayBeInfinite) {
    double rounded = type.is(Type.Kind.FLOAT) ? (float) number : number;
    return mayBeInfinite || Double.isFinite(rounded) ? new Literal(type, rounded) : null;
  }

  /** The date or timestamp at an instant, if a source may hold it. */
  @Nullable
  static Literal time(Type type, long micros) {
    // A run also refuses an instant that lies outside those years in the project's zone.
    long margin = type.zone().equals("UTC") ? 0 : MICROS_PER_DAY;
    if (micros < FIRST_MICRO + margin || micros >= END_MICRO - margin) {
      return null;
    }
    return Literal.of(
        type, type.is(Type.Kind.DATE) ? Math.floorDiv(micros, MICROS_PER_DAY) : micros);
  }

  /** The same value, or the nearest, as a column of this type holds it. */
  @Nullable
  static Literal to(Type type, Literal literal) {
    Type from = literal.type();
    Object value = literal.value();
    if (value == null) {
      return Literal.nullOf(type);
    }
    if (type.is(Type.Kind.VARCHAR) || type.is(Type.Kind.OTHER)) {
      return value instanceof String || type.is(Type.Kind.OTHER)
          ? textOrNull(literal)
          : new Literal(type, LiteralText.cell(literal));
    }
    if (from.equals(type) && !type.isTemporal()) {
      return literal;
    }
    if (type.isFloating() && value instanceof Double) {
      return floating(type, (Double) value, !Double.isFinite((Double) value));
    }
    if (type.isNumeric() && value instanceof String) {
      return NUMBER.matcher((String) value).matches()
          ? number(type, new BigDecimal((String) value))
          : null;
    }
    BigDecimal place = place(literal);
    if (place != null && type.isTemporal() && from.isTemporal()) {
      return place.abs().compareTo(Type.BIGINT.max()) < 0 ? time(type, place.longValue()) : null;
    }
    return place != null && type.isNumeric() && from.isNumeric() ? number(type, place) : null;
  }

  /** The value that lies as far from {@code to} as this one does from {@code from}. */
  @Nullable
  static Literal moved(Literal value, Literal from, Literal to) {
    BigDecimal place = place(value);
    BigDecimal start = place(from);
    BigDecimal end = place(to);
    if (place == null || start == null || end == null) {
      return null;
    }
    BigDecimal moved = place.subtract(start).add(end);
    if (value.type().isTemporal()) {
      return time(value.type(), moved.longValue());
    }
    return value.type().isNumeric() ? number(value.type(), moved) : null;
  }

  @Nullable
  private static Literal textOrNull(Literal literal) {
    return literal.type().is(Type.Kind.VARCHAR) ? literal : null;
  }

  /** A number in its shortest digits; a time or an interval in microseconds. */
  @Nullable
  static BigDecimal place(Literal literal) {
    Object value = literal.value();
    if (value instanceof Double) {
      double number = (Double) value;
      if (!Double.isFinite(number)) {
        return null;
      }
      return literal.type().is(Type.Kind.FLOAT)
          ? new BigDecimal(Float.toString((float) number))
          : BigDecimal.valueOf(number);
    }
    if (value instanceof Interval) {
      Interval interval = (Interval) value;
      return BigDecimal.valueOf(30L * interval.months() + interval.days())
          .multiply(DAY)
          .add(BigDecimal.valueOf(interval.micros()));
    }
    BigDecimal number = literal.number();
    return number != null && literal.type().is(Type.Kind.DATE) ? number.multiply(DAY) : number;
  }
}
