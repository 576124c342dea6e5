package dev.surety.duckdb.source;

import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.UUID;

/**
 * Spells Java values as the text that a {@link Conversion} reads. It refuses what that text would
 * hide: a value of another kind than its column, and a number that a float would round.
 */
final class JavaValues {
  /** A number with a larger exponent fits no exact type, and is too long to write out. */
  private static final int LONGEST_PLAIN = 100;

  private JavaValues() {}

  /**
   * The text of a value for a column of {@code type}. A string is that text already.
   *
   * @throws Misfit with the cause, to follow "which"
   */
  static String spell(Object value, Type type) throws Misfit {
    if (value instanceof String) {
      return unicode((String) value);
    }
    if (value instanceof Number && type.isNumeric()) {
      return number((Number) value, type);
    }
    if (value instanceof Boolean && type.is(Type.Kind.BOOLEAN)) {
      return value.toString();
    }
    if (Conversion.isText(type) || type.sql().startsWith("ENUM(")) {
      if (value instanceof Enum) {
        return ((Enum<?>) value).name();
      }
      if (value instanceof Character) {
        return unicode(value.toString());
      }
    }
    if (value instanceof UUID && type.sql().equals("UUID")) {
      return value.toString();
    }
    if (value instanceof byte[] && type.sql().equals("BLOB")) {
      return blob((byte[]) value);
    }
    return time(value, type);
  }

  /** A value as a message shows it. */
  static String show(Object value) {
    return value instanceof byte[] ? blob((byte[]) value) : value.toString();
  }

  private static String unicode(String text) throws Misfit {
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
        throw new Misfit("has half of a surrogate pair, and so is not Unicode");
      }
    }
    return text;
  }

  private static String blob(byte[] bytes) {
    StringBuilder text = new StringBuilder(4 * bytes.length);
    for (byte each : bytes) {
      text.append("\\x")
          .append(Character.forDigit((each >> 4) & 15, 16))
          .append(Character.forDigit(each & 15, 16));
    }
    return text.toString();
  }

  private static String number(Number number, Type type) throws Misfit {
    if (number instanceof Double || number instanceof Float) {
      return type.isFloating()
          ? floatToFloat(number.doubleValue(), type)
          : floatToExact(number, type);
    }
    BigDecimal exact;
    if (number instanceof BigDecimal) {
      exact = (BigDecimal) number;
    } else if (number instanceof BigInteger) {
      exact = new BigDecimal((BigInteger) number);
    } else if (number instanceof Long
        || number instanceof Integer
        || number instanceof Short
        || number instanceof Byte) {
      exact = BigDecimal.valueOf(number.longValue());
    } else {
      throw otherKind(number, type);
    }
    return type.isFloating() ? exactToFloat(exact, type) : plain(exact);
  }

  private static String floatToFloat(double value, Type type) throws Misfit {
    if (type.is(Type.Kind.DOUBLE)) {
      return Double.toString(value);
    }
    if (Double.compare((float) value, value) != 0) {
      throw rounded(type);
    }
    return Float.toString((float) value);
  }

  private static String floatToExact(Number number, Type type) throws Misfit {
    double value = number.doubleValue();
    if (!Double.isFinite(value) || Double.compare(value, -0.0) == 0) {
      throw new Misfit("only FLOAT and DOUBLE can hold, and " + type + " cannot");
    }
    return plain(meaning(number));
  }

  private static String exactToFloat(BigDecimal exact, Type type) throws Misfit {
    Number nearest = exact.doubleValue();
    if (type.is(Type.Kind.FLOAT)) {
      nearest = exact.floatValue();
    }
    boolean kept =
        Double.isFinite(nearest.doubleValue())
            && (meaning(nearest).compareTo(exact) == 0
                || new BigDecimal(nearest.doubleValue()).compareTo(exact) == 0);
    if (!kept) {
      throw rounded(type);
    }
    return nearest.toString();
  }

  /**
   * The number that a finite float stands for: itself if it is whole, and else what Java prints.
   */
  private static BigDecimal meaning(Number number) {
    double value = number.doubleValue();
    return value == Math.rint(value) ? new BigDecimal(value) : new BigDecimal(number.toString());
  }

  private static String plain(BigDecimal number) {
    BigDecimal shortest = number.scale() > 0 ? number.stripTrailingZeros() : number;
    return Math.abs((long) shortest.scale()) > LONGEST_PLAIN
        ? shortest.toString()
        : shortest.toPlainString();
  }

  private static String time(Object value, Type type) throws Misfit {
    String name = type.sql();
    if (value instanceof LocalDate && type.is(Type.Kind.DATE)) {
      return unsigned(value.toString());
    }
    if (value instanceof LocalDateTime && name.matches("TIMESTAMP(_S|_MS|_NS)?")) {
      return unsigned(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value));
    }
    if (type.is(Type.Kind.TIMESTAMPTZ)
        && (value instanceof Instant
            || value instanceof OffsetDateTime
            || value instanceof ZonedDateTime)) {
      return unsigned(Instant.from((TemporalAccessor) value).toString());
    }
    if (value instanceof LocalTime && name.matches("TIME(_NS)?")) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
    }
    if (value instanceof OffsetTime && name.equals("TIME WITH TIME ZONE")) {
      requireWholeMicros(((OffsetTime) value).getNano(), type);
      return DateTimeFormatter.ISO_OFFSET_TIME.format((OffsetTime) value).replace("Z", "+00");
    }
    if (value instanceof Period && type.is(Type.Kind.INTERVAL)) {
      return ((Period) value).toTotalMonths() + " months " + ((Period) value).getDays() + " days";
    }
    if (value instanceof Duration && type.is(Type.Kind.INTERVAL)) {
      Duration length = (Duration) value;
      requireWholeMicros(length.getNano(), type);
      return length.getSeconds() + " seconds " + length.getNano() / 1000 + " microseconds";
    }
    throw otherKind(value, type);
  }

  /** Java puts a plus before a year of five digits. */
  private static String unsigned(String time) {
    return time.startsWith("+") ? time.substring(1) : time;
  }

  private static void requireWholeMicros(int nanos, Type type) throws Misfit {
    if (nanos % 1000 != 0) {
      throw new Misfit("is more precise than " + type);
    }
  }

  private static Misfit rounded(Type type) {
    return new Misfit(type + " would round");
  }

  private static Misfit otherKind(Object value, Type type) {
    String remedy = "";
    if (value instanceof Date) {
      remedy = "; pass a value of java.time";
    } else if (type.isNested()) {
      remedy = "; pass it as DuckDB's text";
    }
    return new Misfit(
        "is a " + value.getClass().getTypeName() + ", and no value of type " + type + remedy);
  }

  /** A value that its column cannot hold. */
  static final class Misfit extends Exception {
    private static final long serialVersionUID = 1L;

    Misfit(String cause) {
      super(cause, null, false, false);
    }
  }
}
