package dev.surety.duckdb.parse;

import dev.surety.core.plan.Lists;
import dev.surety.duckdb.DuckDb;
import dev.surety.sql.bind.StoredMacros;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables and macros of a DuckDB database file, read without any of its rows. */
public final class DatabaseCatalog {
  private static final String ALIAS = "surety_source";

  /** The printed text of a macro would not do: it lacks defaults, and spells 1e0 as a DECIMAL. */
  private static final String ENTRIES =
      "json_serialize_plan('COPY FROM DATABASE "
          + ALIAS
          + " TO memory (SCHEMA)', optimize := false, skip_null := true)";

  private final List<DeclaredTable> tables;
  private final StoredMacros macros;

  private DatabaseCatalog(List<DeclaredTable> tables, StoredMacros macros) {
    this.tables = List.copyOf(tables);
    this.macros = macros;
  }

  /** Opens the file read-only, in a database that can reach no other file and no network. */
  public static DatabaseCatalog read(Path file) throws SQLException {
    try (Connection connection = DuckDb.open(Map.of("threads", "1", "temp_directory", ""))) {
      Queries.run(connection, DuckDb.attach(file, ALIAS));
      Queries.run(connection, "SET enable_external_access = false");
      StoredMacros macros = macros(connection);
      return new DatabaseCatalog(Catalog.read(connection, ALIAS), macros);
    }
  }

  private static StoredMacros macros(Connection connection) throws SQLException {
    List<String> entries =
        firstCells(
            Queries.rows(
                connection,
                "SELECT entry::VARCHAR FROM (SELECT unnest(CASE WHEN (plan ->> 'error')::BOOLEAN THEN error(plan ->> 'error_message')"
                    + " ELSE json_extract(plan, '$.plans[0].info.entries[*]') END) AS entry FROM (SELECT "
                    + ENTRIES
                    + " AS plan))"
                    + " WHERE ends_with(entry ->> 'type', 'MACRO_ENTRY')"));
    if (entries.isEmpty()) {
      return StoredMacros.NONE;
    }
    List<List<String>> names =
        Queries.rows(
            connection,
            "SELECT lower(function_name), bool_or(internal), bool_or(NOT internal AND list_count(parameter_types) > 0)"
                + " FROM duckdb_functions() GROUP BY ALL HAVING bool_or(NOT internal)");
    return new StoredMacros(entries, flagged(names, 1), flagged(names, 2));
  }

  private static Set<String> flagged(List<List<String>> names, int flag) {
    return Set.copyOf(firstCells(Lists.filter(names, row -> Boolean.parseBoolean(row.get(flag)))));
  }

  private static List<String> firstCells(List<List<String>> rows) {
    return Lists.map(rows, row -> row.get(0));
  }

  /** The tables with their constraints. Views are not among them. */
  public List<DeclaredTable> tables() {
    return tables;
  }

  public StoredMacros macros() {
    return macros;
  }
}
