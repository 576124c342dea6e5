package dev.surety.delta;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** The statistics of a file, believed only as far as every writer gets them right. */
final class Statistics {
  /** Some writers pass decimals through a double, which keeps this many digits. */
  private static final int SURE_DIGITS = 15;

  /** Before this, a writer may have counted in the Julian calendar. */
  private static final int FIRST_SURE_YEAR = 1583;

  /** Before this, some zones were off UTC by odd seconds, which the text leaves out. */
  private static final int FIRST_YEAR_OF_SURE_OFFSETS = 1973;

  /** What writers put after a maximum that they have cut short. */
  private static final Pattern TIE_BREAKERS = Pattern.compile("[\\x7F\\x{D7FF}-\\x{10FFFF}]+\\z");

  private static final Pattern ROWS_FIRST = Pattern.compile("\\{\"numRecords\":(\\d{1,18})[,}]");
  private static final int LONGEST_TEXT = 64;
  private static final int LOW = -1;
  private static final int HIGH = 1;

  /** It is parsed only when asked for, since a table may have very many files. */
  private final String text;

  private final List<Field> fields;
  @Nullable private volatile Map<String, Bounds> bounds;

  Statistics(@Nullable Object text, List<Field> fields) {
    this.text = Objects.toString(text, "{}");
    this.fields = fields;
  }

  private Json parse() {
    try {
      return Json.read(text);
    } catch (IllegalArgumentException e) {
      return Json.of(Map.of());
    }
  }

  OptionalLong rows() {
    Matcher usual = ROWS_FIRST.matcher(text);
    if (usual.lookingAt()) {
      return OptionalLong.of(Long.parseLong(usual.group(1)));
    }
    Json stats = parse();
    return stats.get("numRecords") instanceof BigDecimal
        ? OptionalLong.of(stats.number("numRecords"))
        : OptionalLong.empty();
  }

  Map<String, Bounds> bounds() {
    Map<String, Bounds> known = bounds;
    if (known == null) {
      Json stats = parse();
      known = new HashMap<>();
      for (Field field : fields) {
        known.put(field.name(), bounds(stats, field));
      }
      bounds = known;
    }
    return known;
  }

  private static Bounds bounds(Json stats, Field field) {
    try {
      return new Bounds(
          read(stats.object("minValues").get(field.name()), field.type(), LOW),
          read(stats.object("maxValues").get(field.name()), field.type(), HIGH),
          !BigDecimal.ZERO.equals(stats.object("nullCount").get(field.name())));
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      return Bounds.UNKNOWN;
    }
  }

  @Nullable
  private static Literal read(@Nullable Object value, Type type, int side) {
    if (value instanceof BigDecimal && type.isNumeric()) {
      return number((BigDecimal) value, type, side);
    }
    if (!(value instanceof String)) {
      return null;
    }
    String text = (String) value;
    switch (type.kind()) {
      case VARCHAR:
        String bound = side == LOW ? text : aboveAllThatBeginWith(text);
        return bound == null ? null : Literal.of(bound);
      case DATE:
        LocalDate date = LocalDate.parse(text);
        return date.getYear() < FIRST_SURE_YEAR ? null : Literal.of(type, date.toEpochDay());
      case TIMESTAMPTZ:
        OffsetDateTime time = OffsetDateTime.parse(text);
        boolean utc = time.getOffset().equals(ZoneOffset.UTC);
        // Microseconds are cut off.
        return time.getYear() < (utc ? FIRST_SURE_YEAR : FIRST_YEAR_OF_SURE_OFFSETS)
            ? null
            : Literal.of(type, Times.micros(time.toInstant()) + (side == HIGH ? 999 : 0));
      default:
        return null;
    }
  }

  @Nullable
  private static Literal number(BigDecimal value, Type type, int side) {
    if (value.abs().compareTo(type.max().add(BigDecimal.ONE)) > 0) {
      return null;
    }
    if (type.isFloating()) {
      // A maximum that is taken from Parquet's leaves out NaN, the greatest value.
      return side == HIGH ? null : Literal.of(type, value);
    }
    BigDecimal bound =
        value.setScale(type.scale(), side == LOW ? RoundingMode.FLOOR : RoundingMode.CEILING);
    if (type.is(Type.Kind.DECIMAL) && bound.precision() > SURE_DIGITS) {
      int unsure = bound.precision() - SURE_DIGITS;
      bound = bound.add(BigDecimal.valueOf(side, type.scale() - unsure));
    }
    return Literal.of(type, bound.max(type.min()).min(type.max()));
  }

  /** A maximum may have been cut to any length, and nothing tells that it was. */
  @Nullable
  private static String aboveAllThatBeginWith(String text) {
    String prefix = TIE_BREAKERS.matcher(text).replaceFirst("");
    int last = prefix.length() - 1;
    return last < 0 ? null : prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
  }

  /** The statistics of a new file. What is not known is left out, and readers then skip nothing. */
  static String write(StoredFile file, List<Field> fields) {
    Map<String, Object> low = new HashMap<>();
    Map<String, Object> high = new HashMap<>();
    Map<String, Object> nulls = new HashMap<>();
    for (Field field : fields) {
      String name = field.name();
      if (!file.partition().containsKey(name) && !field.type().isNested()) {
        Bounds known = file.bounds(name);
        known.low().flatMap(value -> write(value, LOW)).ifPresent(value -> low.put(name, value));
        known.high().flatMap(value -> write(value, HIGH)).ifPresent(value -> high.put(name, value));
        if (!known.mayBeNull()) {
          nulls.put(name, 0);
        }
      }
    }
    return Json.of(
            file.rows().isPresent() ? Map.of("numRecords", file.rows().getAsLong()) : Map.of())
        .with("minValues", Json.of(low))
        .with("maxValues", Json.of(high))
        .with("nullCount", Json.of(nulls))
        .toString();
  }

  private static Optional<?> write(Literal bound, int side) {
    Type type = bound.type();
    BigDecimal number = bound.number();
    if (type.is(Type.Kind.VARCHAR) && bound.value() != null) {
      String text = String.valueOf(bound.value());
      if (text.codePointCount(0, text.length()) <= LONGEST_TEXT) {
        return Optional.of(text);
      }
      String prefix = text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT));
      return Optional.ofNullable(side == LOW ? prefix : aboveAllThatBeginWith(prefix));
    }
    if (number == null || type.is(Type.Kind.BOOLEAN)) {
      return Optional.empty();
    }
    if (type.isTemporal()) {
      RoundingMode outwards = side == LOW ? RoundingMode.FLOOR : RoundingMode.CEILING;
      return Times.write(type, type.is(Type.Kind.DATE) ? number : number.setScale(-3, outwards));
    }
    return Optional.ofNullable(bound.value());
  }
}
