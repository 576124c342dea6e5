package dev.surety.duckdb.source;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.duckdb.parse.DatabaseCatalog;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A DuckDB database, as the source of each of its tables. It is only ever opened read-only, under
 * DuckDB's lock, which keeps writers out until the run has computed its rows.
 */
public final class DatabaseFile {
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
    return (source, needed, database, target) -> {
      DataFile file = DataFile.at(path, label);
      try {
        return find(name, file, database).load(source, database, target);
      } catch (DuckDbFailure e) {
        throw e.is("Out of Memory") ? e : unreadable(file, e);
      }
    };
  }

  private Relation find(String name, DataFile file, TempDatabase database) {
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
    List<String> table = Lists.map(found.get(0), Optional::orElseThrow);
    // A generated column may be volatile, and a collation does not show in a column's type.
    boolean steady =
        !table.get(2).contains("GENERATED ALWAYS") && !table.get(2).contains("COLLATE");
    return new Relation(
        label + ", table " + name,
        String.join(".", Lists.map(List.of(alias, table.get(0), table.get(1)), Names::quote)),
        steady);
  }

  private static RunException unreadable(DataFile file, DuckDbFailure failure) {
    String cause = failure.getMessage();
    boolean inUse = cause.contains("Could not set lock") || cause.contains("file handle conflict");
    return file.badInput(inUse ? "the database is open for writing; close it first" : cause);
  }
}
