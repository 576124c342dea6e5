package dev.surety.dsl;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import javax.annotation.Nullable;

/** Java's values as SQL's constants. Parts of a microsecond are dropped, as DuckDB drops them. */
final class Literals {
  private static final int DECIMAL_DIGITS = 38;

  private Literals() {}

  static Literal of(@Nullable Object value) {
    try {
      return convert(value);
    } catch (ArithmeticException e) {
      throw Site.mistake(value + " is beyond the range of its type in SQL", null);
    }
  }

  private static Literal convert(@Nullable Object value) {
    if (value == null) {
      return Literal.nullOf(Type.INTEGER);
    } else if (value instanceof String) {
      return Literal.of((String) value);
    } else if (value instanceof Boolean) {
      return Literal.of((Boolean) value);
    } else if (value instanceof Double) {
      return new Literal(Type.DOUBLE, value);
    } else if (value instanceof Float) {
      return new Literal(Type.FLOAT, ((Float) value).doubleValue());
    } else if (value instanceof BigDecimal) {
      return decimal((BigDecimal) value);
    } else if (value instanceof BigInteger) {
      return inRange(Type.HUGEINT, new BigDecimal((BigInteger) value));
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return Literal.of(Type.BIGINT, ((Number) value).longValue());
    }
    return time(value);
  }

  private static Literal time(Object value) {
    if (value instanceof LocalDate) {
      return inRange(Type.DATE, BigDecimal.valueOf(((LocalDate) value).toEpochDay()));
    } else if (value instanceof LocalDateTime) {
      return timestamp(Type.TIMESTAMP, ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
    } else if (value instanceof Instant
        || value instanceof OffsetDateTime
        || value instanceof ZonedDateTime) {
      return timestamp(Type.TIMESTAMPTZ, Instant.from((TemporalAccessor) value));
    } else if (value instanceof Period) {
      Period period = (Period) value;
      int months = Math.toIntExact(period.toTotalMonths());
      return new Literal(Type.INTERVAL, new Interval(months, period.getDays(), 0));
    } else if (value instanceof Duration) {
      long micros = ((Duration) value).dividedBy(Duration.ofNanos(1000));
      return new Literal(Type.INTERVAL, new Interval(0, 0, micros));
    }
    throw Site.mistake("SQL has no constant of " + value.getClass().getName(), help(value));
  }

  @Nullable
  private static String help(Object value) {
    if (value instanceof Frame) {
      return "use scalar(...) for the one value in a frame";
    }
    return value instanceof WindowFunction ? "give it a window with over(...)" : null;
  }

  /** Of the type that its digits have in SQL, where 0.05 has three. */
  private static Literal decimal(BigDecimal number) {
    int scale = Math.max(0, number.scale());
    long whole = (long) number.precision() - number.scale();
    if (Math.max(0, whole) + scale > DECIMAL_DIGITS) {
      throw new ArithmeticException();
    }
    int digits = (int) Math.min(DECIMAL_DIGITS, Math.max(1, whole) + scale);
    return Literal.of(Type.decimal(digits, scale), number);
  }

  private static Literal timestamp(Type type, Instant instant) {
    BigDecimal seconds = BigDecimal.valueOf(instant.getEpochSecond());
    return inRange(
        type, seconds.movePointRight(6).add(BigDecimal.valueOf(instant.getNano() / 1000)));
  }

  private static Literal inRange(Type type, BigDecimal number) {
    if (number.compareTo(type.min()) < 0 || number.compareTo(type.max()) > 0) {
      throw new ArithmeticException();
    }
    return Literal.of(type, number);
  }
}
