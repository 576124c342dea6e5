package dev.surety.duckdb.write;

import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.QuerySession;
import dev.surety.duckdb.Sql;
import dev.surety.duckdb.parse.Catalog;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import dev.surety.sql.write.WrittenSql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A DuckDB with some tables, which runs queries as they are given and as they are written. */
final class Database implements AutoCloseable {
  private final Connection connection;
  private final List<Table> tables = new ArrayList<>();

  Database(String setup) {
    try {
      connection = DuckDb.open(Map.of("threads", "1"));
      execute("SET TimeZone = 'UTC'; " + setup);
      Catalog.read(connection).forEach(declared -> tables.add(declared.table()));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Replaces each table by a view of a Parquet file whose path starts with {@code prefix}. */
  Database movedToParquet(Path prefix) throws SQLException {
    for (Table table : tables) {
      String file = LiteralText.quote(prefix + table.name() + ".parquet");
      execute("COPY " + table + " TO " + file + "; DROP TABLE " + table);
      execute("CREATE VIEW " + table + " AS FROM read_parquet(" + file + ", can_have_nan = true)");
    }
    return this;
  }

  Rel plan(String sql) {
    return plan(sql, tables);
  }

  private static Rel plan(String sql, List<Table> known) {
    return Sql.READER.bind(Sql.READER.parse(sql), Environment.of(known));
  }

  WrittenSql write(String sql) {
    return write(List.of(sql));
  }

  /** The last query of a pipeline, in which {@code m1} names the result of the first, and so on. */
  WrittenSql write(List<String> pipeline) {
    List<Table> known = new ArrayList<>(tables);
    Map<Table, Input> inputs = new HashMap<>();
    tables.forEach(table -> inputs.put(table, Input.relation(Names.quote(table.name()))));
    for (int i = 1; i < pipeline.size(); i++) {
      Rel plan = plan(pipeline.get(i - 1), known);
      Table model = new Table("m" + i, plan.columns());
      known.add(model);
      inputs.put(model, Input.model(plan));
    }
    Rel last = plan(pipeline.get(pipeline.size() - 1), known);
    return SqlWriter.duckDb().query(last, inputs::get);
  }

  /** A pipeline as one query with a CTE for each model. */
  static String inline(List<String> pipeline) {
    List<String> ctes = new ArrayList<>();
    for (int i = 1; i < pipeline.size(); i++) {
      ctes.add("m" + i + " AS (" + pipeline.get(i - 1) + ")");
    }
    String with = ctes.isEmpty() ? "" : "WITH " + String.join(", ", ctes) + " ";
    return with + pipeline.get(pipeline.size() - 1);
  }

  Result run(WrittenSql query) throws SQLException {
    return QuerySession.query(connection, query, Result::new);
  }

  Result run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return new Result(rows);
    }
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  /** The columns and rows of a query, as text. */
  static final class Result {
    private final List<String> names = new ArrayList<>();
    private final List<String> types = new ArrayList<>();
    private final List<String> rows = new ArrayList<>();

    private Result(ResultSet result) throws SQLException {
      ResultSetMetaData shape = result.getMetaData();
      for (int i = 1; i <= shape.getColumnCount(); i++) {
        names.add(shape.getColumnLabel(i));
        types.add(shape.getColumnTypeName(i));
      }
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int i = 1; i <= names.size(); i++) {
          cells.add(result.getString(i));
        }
        rows.add(String.join("|", cells));
      }
    }

    List<String> names() {
      return names;
    }

    List<String> types() {
      return types;
    }

    /** Each row's cells, with a bar between them. */
    List<String> rows() {
      return rows;
    }

    List<String> sortedRows() {
      return rows.stream().sorted().collect(Collectors.toList());
    }
  }
}
