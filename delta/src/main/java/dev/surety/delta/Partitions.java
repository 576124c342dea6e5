package dev.surety.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Field;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** The values of partition columns, which the log holds as text. */
final class Partitions {
  /** The option that names the time zone in which a table's writer ran. */
  static final String ZONE_OPTION = "partition_time_zone";

  private static final Pattern HAS_OFFSET = Pattern.compile(".*T.*[Z+-].*");

  @Nullable private final ZoneId zone;

  Partitions(Map<String, String> options) {
    String name = options.get(ZONE_OPTION);
    try {
      zone = name == null ? null : ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new RunException(
          RunException.Kind.BAD_INPUT, ZONE_OPTION + ": there is no time zone " + name, e);
    }
  }

  /** What the values rest on besides the log: the zone, if one is given and a value may need it. */
  String assumption(Schema schema) {
    boolean timed =
        schema.partitions().stream().anyMatch(field -> field.type().is(Type.Kind.TIMESTAMPTZ));
    return zone != null && timed ? " in " + zone : "";
  }

  Map<String, Literal> read(Json values, Schema schema) {
    Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    texts.putAll(values.texts());
    Map<String, Literal> partition = new HashMap<>();
    for (Field field : schema.partitions()) {
      String text = texts.getOrDefault(field.name(), "");
      try {
        partition.put(
            field.name(), text.isEmpty() ? Literal.nullOf(field.type()) : read(text, field));
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        throw new IllegalArgumentException(
            String.format("the partition %s=%s is no %s", field.name(), text, field.type()), e);
      }
    }
    return partition;
  }

  private Literal read(String text, Field field) {
    Type type = field.type();
    switch (type.kind()) {
      case VARCHAR:
        return Literal.of(text);
      case BOOLEAN:
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
          throw new IllegalArgumentException();
        }
        return Literal.of(Boolean.parseBoolean(text));
      case INTEGER:
      case DECIMAL:
        return Literal.of(type, new BigDecimal(text));
      case FLOAT:
        return new Literal(type, (double) Float.parseFloat(text.replace("inf", "Infinity")));
      case DOUBLE:
        return new Literal(type, Double.parseDouble(text.replace("inf", "Infinity")));
      case DATE:
        return Literal.of(type, LocalDate.parse(text).toEpochDay());
      case TIMESTAMPTZ:
        return Literal.of(type, Times.micros(instant(text.replace(' ', 'T'), field)));
      default:
        if (type.isNested()) {
          throw new UnsupportedFeature("partitions of the type " + type);
        }
        return new Literal(type, blob(text));
    }
  }

  private Instant instant(String text, Field field) {
    if (HAS_OFFSET.matcher(text).matches()) {
      return OffsetDateTime.parse(text).toInstant();
    }
    LocalDateTime local = LocalDateTime.parse(text);
    if (zone == null) {
      throw new UnsupportedFeature(
          "timestamp partitions in a time zone that its log does not name (set the option "
              + ZONE_OPTION
              + " to the zone in which "
              + field.name()
              + " was written)");
    }
    return local.atZone(zone).toInstant();
  }

  /** The bytes of the text, spelt as DuckDB spells a BLOB. */
  private static String blob(String text) {
    StringBuilder spelt = new StringBuilder();
    for (byte each : text.getBytes(UTF_8)) {
      boolean plain = each >= ' ' && each <= '~' && "\\'\"".indexOf(each) < 0;
      spelt.append(plain ? Character.toString(each) : String.format("\\x%02X", each));
    }
    return spelt.toString();
  }

  /** Whether each value of the type has one text, and that text only that value. */
  static boolean canWrite(Type type) {
    return type.is(Type.Kind.VARCHAR) || (type.hasRange() && !type.isFloating());
  }

  /** The text of a value of a type that {@link #canWrite}, or null for NULL. */
  @Nullable
  static String write(String column, Literal value) {
    BigDecimal number = value.number();
    String text =
        number != null && value.type().isTemporal()
            ? Times.write(value.type(), number).orElse("")
            : LiteralText.cell(value);
    if ("".equals(text)) {
      throw new RunException(
          RunException.Kind.DATA_REFUSED,
          String.format(
              "a Delta table cannot be partitioned by %s where it is %s: %s",
              column,
              LiteralText.sql(value),
              number == null ? "it would be read as NULL" : "the years run from 1 to 9999"));
    }
    return text;
  }
}
