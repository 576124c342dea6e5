package dev.surety.duckdb.source;

import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** A column of a JDBC result: the type that holds it, and the getter that loses nothing of it. */
final class JdbcColumn {
  private static final int MOST_DIGITS = 38;

  private final int index;
  private final String name;
  private final String typeName;
  private final int code;
  private final int precision;
  private final int scale;
  private final boolean signed;

  private JdbcColumn(ResultSetMetaData metadata, int index) throws SQLException {
    this.index = index;
    this.name = metadata.getColumnLabel(index);
    this.typeName = String.valueOf(metadata.getColumnTypeName(index));
    // Some drivers give a type with a zone the code of the one without.
    this.code =
        Map.of("timestamptz", Types.TIMESTAMP_WITH_TIMEZONE, "timetz", Types.TIME_WITH_TIMEZONE)
            .getOrDefault(Names.fold(typeName), metadata.getColumnType(index));
    this.precision = metadata.getPrecision(index);
    this.scale = metadata.getScale(index);
    this.signed = metadata.isSigned(index);
  }

  static List<JdbcColumn> all(ResultSetMetaData metadata) throws SQLException {
    List<JdbcColumn> columns = new ArrayList<>();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      columns.add(new JdbcColumn(metadata, i));
    }
    return columns;
  }

  String name() {
    return name;
  }

  /** DuckDB's driver names types as Surety does. Of any other, only the standard code counts. */
  Optional<Type> type(boolean ofDuckDb) {
    return ofDuckDb ? Optional.of(Type.named(typeName)) : Optional.ofNullable(standardType());
  }

  @Nullable
  private Type standardType() {
    switch (code) {
      case Types.BOOLEAN:
        return Type.BOOLEAN;
      case Types.BIT:
        return precision <= 1 ? Type.BOOLEAN : null;
      case Types.TINYINT:
        return signed ? Type.TINYINT : Type.SMALLINT;
      case Types.SMALLINT:
        return signed ? Type.SMALLINT : Type.INTEGER;
      case Types.INTEGER:
        return signed ? Type.INTEGER : Type.BIGINT;
      case Types.BIGINT:
        return signed ? Type.BIGINT : Type.HUGEINT;
      case Types.REAL:
        return Type.FLOAT;
      case Types.FLOAT:
      case Types.DOUBLE:
        return Type.DOUBLE;
      case Types.DECIMAL:
      case Types.NUMERIC:
        return precision >= 1 && precision <= MOST_DIGITS && scale >= 0 && scale <= precision
            ? Type.decimal(precision, scale)
            : null;
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.LONGVARCHAR:
      case Types.NCHAR:
      case Types.NVARCHAR:
      case Types.LONGNVARCHAR:
      case Types.CLOB:
      case Types.NCLOB:
        return Type.VARCHAR;
      case Types.DATE:
        return Type.DATE;
      case Types.TIME:
        return Type.named("TIME");
      case Types.TIMESTAMP:
        return Type.TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return Type.TIMESTAMPTZ;
      default:
        return isBinary() ? Type.named("BLOB") : null;
    }
  }

  private boolean isBinary() {
    return code == Types.BINARY
        || code == Types.VARBINARY
        || code == Types.LONGVARBINARY
        || code == Types.BLOB;
  }

  /**
   * Its item in a SELECT. DuckDB's driver moves some dates of 1582, and instants in the hour that
   * repeats in autumn, so times leave as text.
   */
  String selectInDuckDb() {
    String cell = "#" + index;
    if (code == Types.TIMESTAMP_WITH_TIMEZONE) {
      cell = "CAST(timezone('UTC', " + cell + ") AS VARCHAR) || '+00'";
    } else if (typeName.matches("DATE|TIME.*|BIT")) {
      cell = "CAST(" + cell + " AS VARCHAR)";
    }
    return cell + " AS " + Names.quote(name);
  }

  /** The cell in the current row. The classes of java.sql would bring in the JVM's time zone. */
  @Nullable
  Object read(ResultSet row) throws SQLException {
    switch (code) {
      case Types.BOOLEAN:
      case Types.BIT:
      case Types.TINYINT:
      case Types.SMALLINT:
      case Types.INTEGER:
      case Types.BIGINT:
      case Types.REAL:
      case Types.FLOAT:
      case Types.DOUBLE:
      case Types.DECIMAL:
      case Types.NUMERIC:
        return row.getObject(index);
      case Types.DATE:
        return row.getObject(index, LocalDate.class);
      case Types.TIME:
        return row.getObject(index, LocalTime.class);
      case Types.TIMESTAMP:
        return row.getObject(index, LocalDateTime.class);
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return row.getObject(index, OffsetDateTime.class);
      default:
        return isBinary() ? row.getBytes(index) : row.getString(index);
    }
  }

  @Override
  public String toString() {
    return name + " " + typeName;
  }
}
