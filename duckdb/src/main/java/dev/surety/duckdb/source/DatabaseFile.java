package dev.surety.duckdb.source;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.store.Version;
import dev.surety.duckdb.parse.DatabaseCatalog;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * A DuckDB database, as the source of each of its tables. It is only ever opened read-only, under
 * DuckDB's lock, which keeps writers out until the run has computed its rows.
 */
public final class DatabaseFile {
  private static final int VERSION_LENGTH = 16;

  private final Path path;
  private final String label;

  /** {@code label} is what messages call the file. */
  public DatabaseFile(Path path, String label) {
    this.path = path.toAbsolutePath();
    this.label = label;
  }

  /**
   * Its tables and macros. Reads no rows.
   *
   * @throws RunException if it is no database, or is open for writing
   */
  public DatabaseCatalog catalog() {
    DataFile file = DataFile.at(path, label);
    try {
      return DatabaseCatalog.read(path);
    } catch (SQLException e) {
      throw unreadable(file, DuckDbFailure.of(e));
    } catch (PlanException e) {
      throw file.badInput("a macro cannot be read: " + e.getMessage());
    }
  }

  /** The rows of a table, by the name that the catalogue gives it. */
  public SourceData table(String name) {
    return (Versioned) (source, database) -> pin(name, database);
  }

  private Snapshot pin(String name, TempDatabase database) {
    DataFile file = DataFile.at(path, label);
    file.stamp().settle();
    List<String> table = reading(file, () -> find(name, file, database));
    // A generated column may be volatile, and a collation does not show in a column's type.
    boolean generated = table.get(2).contains("GENERATED ALWAYS");
    boolean steady = !generated && !table.get(2).contains("COLLATE");
    String state = generated ? UUID.randomUUID().toString() : file.stamp() + " " + logStamp(file);
    return new WholeSnapshot(
        new Version("duckdb " + name, ShortHash.of(state, VERSION_LENGTH)),
        (declared, needed, into, target) ->
            reading(
                file,
                () -> {
                  List<String> parts = List.of(into.attach(file), table.get(0), table.get(1));
                  String sql = String.join(".", Lists.map(parts, Names::quote));
                  return new Relation(label + ", table " + name, sql, steady)
                      .load(declared, into, target);
                }),
        generated ? "it has a generated column" : "the database " + label + " changed");
  }

  /** Committed rows may stand in the write-ahead log alone, which is beside the real file. */
  private static String logStamp(DataFile file) {
    try {
      StringBuilder stamps = new StringBuilder();
      for (Path beside : List.of(file.path(), file.path().toRealPath())) {
        Path log = Path.of(beside + ".wal");
        if (Files.exists(log)) {
          FileStamp stamp = FileStamp.of(log);
          stamp.settle();
          stamps.append(stamp);
        }
      }
      return stamps.toString();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** The schema, name and CREATE statement of a table. */
  private static List<String> find(String name, DataFile file, TempDatabase database) {
    String alias = database.attach(file);
    List<List<Optional<String>>> found =
        database.query(
            String.format(
                "SELECT schema_name, table_name, sql FROM duckdb_tables() WHERE database_name = %s"
                    + " AND CASE schema_name WHEN 'main' THEN '' ELSE schema_name || '.' END || table_name = %s",
                LiteralText.quote(alias), LiteralText.quote(name)));
    if (found.size() != 1) {
      throw file.badInput(
          "there is " + (found.isEmpty() ? "no" : "more than one") + " table " + name);
    }
    return Lists.map(found.get(0), Optional::orElseThrow);
  }

  private static <T> T reading(DataFile file, Supplier<T> step) {
    try {
      return step.get();
    } catch (DuckDbFailure e) {
      throw e.is("Out of Memory") ? e : unreadable(file, e);
    }
  }

  private static RunException unreadable(DataFile file, DuckDbFailure failure) {
    String cause = failure.getMessage();
    boolean inUse = cause.contains("Could not set lock") || cause.contains("file handle conflict");
    return file.badInput(inUse ? "the database is open for writing; close it first" : cause);
  }
}
