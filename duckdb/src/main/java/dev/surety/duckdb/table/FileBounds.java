package dev.surety.duckdb.table;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.value.Range;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** What the bounds of files say of their rows. */
final class FileBounds {
  private FileBounds() {}

  static Bounds of(List<StoredFile> files, Field field) {
    return files.stream()
        .map(file -> file.bounds(field.name()))
        .reduce(Bounds::span)
        .orElse(new Bounds(null, null, false));
  }

  /** Of rows that are in the table now, and so obey its schema. */
  static Bounds ofCurrent(List<StoredFile> files, Field field) {
    Bounds all = of(files, field);
    return new Bounds(
        all.low().orElse(null), all.high().orElse(null), all.mayBeNull() && !field.required());
  }

  /** The files that may hold a value of the field within the bounds. */
  static List<StoredFile> within(List<StoredFile> files, Field field, Bounds wanted) {
    Bounds stored = as(field.type(), wanted);
    return Lists.filter(files, file -> file.bounds(field.name()).mayOverlap(stored));
  }

  /** The same bounds in another type on the same line. One that it does not hold is left out. */
  static Bounds as(Type type, Bounds bounds) {
    return new Bounds(
        bounds.low().map(low -> as(type, low)).orElse(null),
        bounds.high().map(high -> as(type, high)).orElse(null),
        bounds.mayBeNull());
  }

  @Nullable
  private static Literal as(Type type, Literal bound) {
    if (bound.type().sql().equals(type.sql())) {
      return new Literal(type, bound.value());
    }
    BigDecimal number = bound.number();
    return number != null
            && !type.isFloating()
            && number.stripTrailingZeros().scale() <= type.scale()
            && Range.of(type).contains(number)
        ? Literal.of(type, number)
        : null;
  }

  /** Whether both are one type, or both exact numbers. */
  static boolean sameLine(Type one, Type other) {
    return one.sql().equals(other.sql()) || (one.isExact() && other.isExact());
  }

  /** The literal that DuckDB prints as {@code text}, if it is finite and of a type with bounds. */
  static Optional<Literal> parse(Type type, String text) {
    try {
      switch (type.kind()) {
        case VARCHAR:
          return Optional.of(Literal.of(text));
        case BOOLEAN:
          return Optional.of(Literal.of(text.equals("1") || text.equals("true")));
        case INTEGER:
        case DECIMAL:
        case FLOAT:
        case DOUBLE:
          return Optional.of(Literal.of(type, new BigDecimal(text)));
        case DATE:
          return Optional.of(Literal.of(type, LocalDate.parse(text).toEpochDay()));
        case TIMESTAMP:
        case TIMESTAMPTZ:
          Instant time = Instant.parse(text.replace(' ', 'T').replaceFirst("(\\+00)?$", "Z"));
          return Optional.of(
              Literal.of(type, time.getEpochSecond() * 1_000_000 + time.getNano() / 1000));
        default:
          return Optional.empty();
      }
    } catch (NumberFormatException | DateTimeException e) {
      return Optional.empty();
    }
  }
}
