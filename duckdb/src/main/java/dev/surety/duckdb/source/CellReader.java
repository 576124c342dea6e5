package dev.surety.duckdb.source;

import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the values of one type leave DuckDB: as text, which is then parsed. */
public final class CellReader<T> {
  public static final CellReader<String> TEXT = parsing(text -> text);

  private static final Pattern CLOCK = Pattern.compile("(-?)(\\d+):(\\d+):([\\d.]+)");

  private final String select;
  private final Function<String, T> parse;

  private CellReader(String select, Function<String, T> parse) {
    this.select = select;
    this.parse = parse;
  }

  /** The reader of a type's Java values. Times leave as counts, which have one spelling. */
  public static CellReader<?> of(Type type) {
    switch (type.kind()) {
      case BOOLEAN:
        return parsing(Boolean::valueOf);
      case INTEGER:
        return ofInteger(type.max().toBigInteger().bitLength());
      case DECIMAL:
        return parsing(BigDecimal::new);
      case FLOAT:
        return parsing(text -> Float.valueOf(asJavaSpellsIt(text)));
      case DOUBLE:
        return parsing(text -> Double.valueOf(asJavaSpellsIt(text)));
      case DATE:
        return new CellReader<>(
            counted("%1$s - DATE '1970-01-01'", Integer.MAX_VALUE),
            days -> LocalDate.ofEpochDay(Long.parseLong(days)));
      case TIMESTAMP:
        return new CellReader<>(
            counted("epoch_us(%1$s)", Long.MAX_VALUE), micros -> atUtc(micros).toLocalDateTime());
      case TIMESTAMPTZ:
        return new CellReader<>(counted("epoch_us(%1$s)", Long.MAX_VALUE), CellReader::atUtc);
      case INTERVAL:
        return parsing(CellReader::interval);
      default:
        return ofOther(type.sql());
    }
  }

  private static CellReader<?> ofOther(String type) {
    switch (type) {
      case "UUID":
        return parsing(UUID::fromString);
      case "TIME":
      case "TIME_NS":
        return parsingOrText(LocalTime::parse);
      case "TIME WITH TIME ZONE":
        return parsingOrText(text -> OffsetTime.parse(text.replaceFirst("[+-]\\d\\d$", "$0:00")));
      case "TIMESTAMP_S":
      case "TIMESTAMP_MS":
      case "TIMESTAMP_NS":
        return parsingOrText(text -> LocalDateTime.parse(text.replace(' ', 'T')));
      default:
        return TEXT;
    }
  }

  /** For types with a few values that java.time lacks, such as 24:00:00. */
  private static CellReader<Object> parsingOrText(Function<String, ?> parse) {
    return parsing(
        text -> {
          try {
            return parse.apply(text);
          } catch (DateTimeException e) {
            return text;
          }
        });
  }

  /** No class of java.time has both months and hours, so such an interval stays text. */
  private static Object interval(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (clock.matches()) {
      return Duration.parse(clock.replaceFirst("$1PT$2H$3M$4S"));
    }
    return text.contains(":")
        ? text
        : Period.parse("P" + text.replaceAll(" ([ymd])[a-z]+ ?", "$1"));
  }

  /** The SQL of the text for a column. */
  public String select(String column) {
    return "CAST(" + String.format(select, column) + " AS VARCHAR)";
  }

  public T parse(String text) {
    return parse.apply(text);
  }

  private static <T> CellReader<T> parsing(Function<String, T> parse) {
    return new CellReader<>("%s", parse);
  }

  private static CellReader<?> ofInteger(int bits) {
    if (bits < Byte.SIZE) {
      return parsing(Byte::valueOf);
    }
    if (bits < Short.SIZE) {
      return parsing(Short::valueOf);
    }
    if (bits < Integer.SIZE) {
      return parsing(Integer::valueOf);
    }
    if (bits < Long.SIZE) {
      return parsing(Long::valueOf);
    }
    return parsing(BigInteger::new);
  }

  private static String asJavaSpellsIt(String number) {
    return number.replace("inf", "Infinity").replace("nan", "NaN");
  }

  /** An infinity becomes the count by which DuckDB stores it, which is past every finite one. */
  private static String counted(String finite, long infinity) {
    return "CASE %1$s WHEN 'infinity' THEN "
        + infinity
        + " WHEN '-infinity' THEN "
        + -infinity
        + " ELSE "
        + finite
        + " END";
  }

  private static OffsetDateTime atUtc(String micros) {
    long count = Long.parseLong(micros);
    return Instant.ofEpochSecond(count / 1_000_000, count % 1_000_000 * 1000)
        .atOffset(ZoneOffset.UTC);
  }
}
