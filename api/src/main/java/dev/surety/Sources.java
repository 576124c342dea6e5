package dev.surety;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.CsvOptions;
import dev.surety.duckdb.source.FileSource;
import dev.surety.duckdb.source.JdbcSource;
import dev.surety.duckdb.source.RowsSource;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.table.TableSource;
import dev.surety.internal.check.DatabaseTables;
import dev.surety.internal.check.StoredTables;
import dev.surety.internal.project.Stores;
import dev.surety.internal.text.Diagnostics;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * The starts of pipelines. Making a source reads no rows: each run reads them afresh, and checks
 * them against the declared types and the preconditions.
 */
public final class Sources {
  private Sources() {}

  /** A source that has columns but no rows: enough to prove with, and for tests to give rows to. */
  public static Node table(String name, Schema schema) {
    return schema.source(name, null);
  }

  /** CSV, Parquet or JSON lines, by the extension: one file, or all that match a glob. */
  public static Node file(String name, Path path, Schema schema) {
    return schema.source(name, files(path, CsvOptions.DEFAULTS));
  }

  /**
   * CSV with options for the reader, which are those of {@code csv} in a project file.
   *
   * @throws BadInputException if an option is unknown, or has a wrong value
   */
  public static Node csv(String name, Path path, Schema schema, Map<String, String> options) {
    CsvOptions csv = CsvOptions.DEFAULTS;
    for (Map.Entry<String, String> option : options.entrySet()) {
      String key = option.getKey();
      if (!CsvOptions.KEYS.contains(key)) {
        throw new BadInputException(
            "unknown_key",
            "csv has no option " + key,
            null,
            Diagnostics.didYouMean(key, CsvOptions.KEYS));
      }
      try {
        csv = csv.with(key, option.getValue());
      } catch (IllegalArgumentException e) {
        throw new BadInputException("bad_value", String.valueOf(e.getMessage()), null, null);
      }
    }
    return schema.source(name, files(path, csv));
  }

  /**
   * Parquet, with the columns of its first file, whose footer is read now.
   *
   * @throws BadInputException if there is no such Parquet file
   */
  public static Node parquet(String name, Path path) {
    FileSource files = files(path, CsvOptions.DEFAULTS);
    if (!files.hasSchema()) {
      throw new BadInputException(
          "missing_columns",
          path + " is not named as a Parquet file",
          null,
          "only Parquet gives its own columns; pass a Schema to Sources.file");
    }
    return described(name, () -> files.schema("UTC"), files);
  }

  /**
   * A Delta table, with the columns and NOT NULLs that it has now. It needs {@code surety-delta}.
   *
   * @throws BadInputException if there is no such table
   * @throws UnsupportedException if it has a feature that cannot be read, or the module is missing
   */
  public static Node delta(String name, Path path) {
    return delta(name, path.toAbsolutePath().toString());
  }

  /** As {@link #delta(String, Path)}, with declared columns. Nothing is read now. */
  public static Node delta(String name, Path path, Schema schema) {
    return delta(name, path.toAbsolutePath().toString(), schema, Map.of());
  }

  /** As {@link #delta(String, Path)}, at a path or a URI. */
  public static Node delta(String name, String location) {
    return delta(name, location, Map.of());
  }

  /** As {@link #delta(String, String)}, with the {@code options} of a project file. */
  public static Node delta(String name, String location, Map<String, String> options) {
    return stored(name, store("delta", location, options));
  }

  /** As {@link #delta(String, String, Map)}, with declared columns. Nothing is read now. */
  public static Node delta(
      String name, String location, Schema schema, Map<String, String> options) {
    return schema.source(name, store("delta", location, options));
  }

  /**
   * An Iceberg table, with the columns and NOT NULLs that it has now. It needs {@code
   * surety-iceberg}.
   *
   * @throws BadInputException if there is no such table
   * @throws UnsupportedException if it has a feature that cannot be read, or the module is missing
   */
  public static Node iceberg(String name, Path path) {
    return iceberg(name, path.toAbsolutePath().toString());
  }

  /** As {@link #iceberg(String, Path)}, with declared columns. Nothing is read now. */
  public static Node iceberg(String name, Path path, Schema schema) {
    return iceberg(name, path.toAbsolutePath().toString(), schema, Map.of());
  }

  /** As {@link #iceberg(String, Path)}, at a path or a URI. */
  public static Node iceberg(String name, String location) {
    return iceberg(name, location, Map.of());
  }

  /**
   * As {@link #iceberg(String, String)}, with the {@code options} of a project file. If they name a
   * catalog, the location is the name of a table in it.
   */
  public static Node iceberg(String name, String location, Map<String, String> options) {
    return stored(name, store("iceberg", location, options));
  }

  /** As {@link #iceberg(String, String, Map)}, with declared columns. Nothing is read now. */
  public static Node iceberg(
      String name, String location, Schema schema, Map<String, String> options) {
    return schema.source(name, store("iceberg", location, options));
  }

  /**
   * Rows in memory, which are copied now. A row is a {@code List} or an {@code Object[]} in the
   * order of the columns, or a {@code Map} or a {@link Row} by their names, where a name left out
   * is NULL. A run refuses a value that its declared type cannot hold exactly.
   *
   * @throws BadInputException if a row has the wrong length, or names an unknown column
   */
  public static Node rows(String name, Schema schema, Iterable<?> rows) {
    return schema.source(
        name, new RowsSource(schema.names(), Tuples.of(name, schema.names(), rows)));
  }

  /** Rows in memory that change. There are none at first. */
  public static MemorySource memory(String name, Schema schema) {
    return new MemorySource(name, schema);
  }

  /**
   * A source of your own. The node keeps a copy of its rows on the Java heap, which each run and
   * refresh brings up to date by one call of {@link Source#read}. A new node starts with no rows,
   * so its first refresh recomputes.
   */
  public static Node of(String name, Schema schema, Source source) {
    return schema.source(name, new CopiedSource(name, schema, source));
  }

  /**
   * The tables of a DuckDB database, in UTC. Its catalogue is read now.
   *
   * @throws BadInputException if the file is no database, or is open for writing
   */
  public static Database duckdb(Path file) {
    return duckdb(file, ZoneId.of("UTC"));
  }

  /** As {@link #duckdb(Path)}, with TIMESTAMPTZ in the time zone of a region. */
  public static Database duckdb(Path file, ZoneId region) {
    return new Database(DatabaseTables.check(file, Schema.zone(region)));
  }

  /**
   * The rows of a query, which each run executes once on a connection that stays the caller's. The
   * query is prepared now, for its columns. No message of the driver's is passed on, since it may
   * hold credentials.
   *
   * @throws BadInputException if the driver fails, or no type is known to hold a column exactly
   */
  public static Node jdbc(String name, Connection connection, String query) {
    return described(name, JdbcSource.on(connection, query));
  }

  /** As {@link #jdbc(String, Connection, String)}, with declared columns. Nothing is asked now. */
  public static Node jdbc(String name, Connection connection, String query, Schema schema) {
    return schema.source(name, JdbcSource.on(connection, query));
  }

  /** As {@link #jdbc(String, Connection, String)}; each use takes a connection and closes it. */
  public static Node jdbc(String name, DataSource pool, String query) {
    return described(name, JdbcSource.on(pool, query));
  }

  /** As {@link #jdbc(String, DataSource, String)}, with declared columns. Nothing is asked now. */
  public static Node jdbc(String name, DataSource pool, String query, Schema schema) {
    return schema.source(name, JdbcSource.on(pool, query));
  }

  private static TableSource store(String format, String location, Map<String, String> options) {
    return new TableSource(Stores.open(format, Path.of(""), location, options));
  }

  private static Node stored(String name, TableSource table) {
    return Node.source(StoredTables.describe(name, table, "UTC", null), table, "UTC");
  }

  private static Node described(String name, JdbcSource query) {
    return described(name, () -> query.columns(name), query);
  }

  /** A source whose data tells its own columns. */
  private static Node described(String name, Supplier<List<Column>> columns, SourceData data) {
    try {
      return Node.source(
          new dev.surety.core.contract.Source(new Table(name, columns.get()), List.of()),
          data,
          "UTC");
    } catch (RunException e) {
      throw new BadInputException("bad_data_file", String.valueOf(e.getMessage()), null, null);
    }
  }

  static FileSource files(Path path, CsvOptions options) {
    return new FileSource(Path.of(""), path.toString(), options);
  }
}
