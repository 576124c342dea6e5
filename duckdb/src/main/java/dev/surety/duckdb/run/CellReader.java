package dev.surety.duckdb.run;

import dev.surety.core.plan.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.function.Function;
import javax.annotation.Nullable;

/** How the values of one type leave DuckDB. */
final class CellReader<T> {
  static final CellReader<String> TEXT =
      new CellReader<>("CAST(%s AS VARCHAR)", String.class::cast);

  private final String select;
  private final Function<Object, T> convert;

  private CellReader(String select, Function<Object, T> convert) {
    this.select = select;
    this.convert = convert;
  }

  /** Times leave as counts, since the driver would take them through the JVM's time zone. */
  static CellReader<?> of(Type type) {
    switch (type.kind()) {
      case DATE:
        return new CellReader<>(
            counted("%1$s - DATE '1970-01-01'", Integer.MAX_VALUE),
            days -> LocalDate.ofEpochDay(((Number) days).longValue()));
      case TIMESTAMP:
        return new CellReader<>(
            counted("epoch_us(%1$s)", Long.MAX_VALUE), micros -> atUtc(micros).toLocalDateTime());
      case TIMESTAMPTZ:
        return new CellReader<>(counted("epoch_us(%1$s)", Long.MAX_VALUE), CellReader::atUtc);
      case INTERVAL:
      case OTHER:
        return TEXT;
      default:
        return new CellReader<>("%s", value -> value);
    }
  }

  /** The expression to select for a column. */
  String select(String column) {
    return String.format(select, column);
  }

  @Nullable
  T read(ResultSet rows, int index) throws SQLException {
    Object value = rows.getObject(index);
    return value == null ? null : convert.apply(value);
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

  private static OffsetDateTime atUtc(Object micros) {
    long count = (Long) micros;
    return Instant.ofEpochSecond(count / 1_000_000, count % 1_000_000 * 1000)
        .atOffset(ZoneOffset.UTC);
  }
}
