package dev.surety.core.plan;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.annotation.Nullable;

/** Spells values as text that DuckDB casts back exactly. */
public final class LiteralText {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private LiteralText() {}

  /** The value alone, as in a cell; null for NULL. */
  @Nullable
  public static String cell(Literal literal) {
    Object value = literal.value();
    if (value instanceof BigDecimal) {
      BigDecimal number = (BigDecimal) value;
      return literal.type().isTemporal() ? time(literal.type(), number) : number.toPlainString();
    }
    if (value instanceof Double) {
      double number = (Double) value;
      return literal.type().is(Type.Kind.FLOAT)
          ? Float.toString((float) number)
          : Double.toString(number);
    }
    if (value instanceof Interval) {
      return interval((Interval) value);
    }
    return value == null ? null : value.toString();
  }

  /** The literal as a person would write it, which may leave its exact type to the context. */
  public static String sql(Literal literal) {
    String cell = cell(literal);
    Type type = literal.type();
    if (cell == null || type.is(Type.Kind.BOOLEAN)) {
      return String.valueOf(cell).toUpperCase(Locale.ROOT);
    }
    if (type.is(Type.Kind.VARCHAR)) {
      return quote(cell);
    }
    BigDecimal number = literal.number();
    if (type.isExact() && number != null) {
      return number.stripTrailingZeros().toPlainString();
    }
    if (type.isFloating() && number != null) {
      return cell.replace(".0E", "E").replace('E', 'e').replaceFirst("\\.0$", "");
    }
    return (type.is(Type.Kind.TIMESTAMPTZ) ? "TIMESTAMPTZ" : type.sql()) + " " + quote(cell);
  }

  public static String quote(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static String time(Type type, BigDecimal number) {
    if (number.abs().equals(type.max())) {
      return number.signum() > 0 ? "infinity" : "-infinity";
    }
    long count = number.longValueExact();
    if (type.is(Type.Kind.DATE)) {
      return date(count);
    }
    LocalTime time = LocalTime.ofNanoOfDay(Math.floorMod(count, MICROS_PER_DAY) * 1000);
    return date(Math.floorDiv(count, MICROS_PER_DAY))
        + " "
        + DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        + (type.is(Type.Kind.TIMESTAMPTZ) ? "+00" : "");
  }

  private static String date(long days) {
    LocalDate date = LocalDate.ofEpochDay(days);
    boolean beforeChrist = date.getYear() < 1;
    return String.format(
        Locale.ROOT,
        "%04d-%02d-%02d%s",
        beforeChrist ? 1 - date.getYear() : date.getYear(),
        date.getMonthValue(),
        date.getDayOfMonth(),
        beforeChrist ? " (BC)" : "");
  }

  private static String interval(Interval interval) {
    List<String> parts = new ArrayList<>();
    if (interval.months() != 0) {
      parts.add(interval.months() + " months");
    }
    if (interval.days() != 0) {
      parts.add(interval.days() + " days");
    }
    if (interval.micros() == Long.MIN_VALUE) {
      // DuckDB reads the digits before it applies the sign.
      parts.add(-Long.MAX_VALUE + " microseconds -1 microseconds");
    } else if (interval.micros() != 0 || parts.isEmpty()) {
      long micros = interval.micros();
      parts.add(
          micros % 1_000_000 == 0 ? micros / 1_000_000 + " seconds" : micros + " microseconds");
    }
    return String.join(" ", parts);
  }
}
