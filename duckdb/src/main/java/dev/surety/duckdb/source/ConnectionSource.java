package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;

/**
 * The table or view that has a source's name on someone else's DuckDB connection. That connection
 * writes it to a temporary file, so it is read as its owner sees it, and nothing there is changed.
 */
public final class ConnectionSource implements SourceData {
  /** The types whose every value survives Parquet. The others travel as text. */
  private static final Pattern KEPT =
      Pattern.compile(
          "BOOLEAN|U?(TINYINT|SMALLINT|INTEGER|BIGINT)|FLOAT|DOUBLE|DECIMAL\\([\\d, ]+\\)|DATE|TIMESTAMP( WITH TIME ZONE)?");

  private final Connection connection;

  /** The connection stays the caller's. */
  public ConnectionSource(Connection connection) {
    this.connection = connection;
  }

  @Override
  public Loaded copy(Source source, Set<Column> needed, TempDatabase database, String target) {
    Table table = source.table();
    String label = "table " + table;
    Path file = Path.of(database.newFile() + ".parquet");
    try {
      export(table, file, label);
    } catch (SQLException e) {
      throw new RunException(
          RunException.Kind.BAD_INPUT, label + ": " + DuckDbFailure.of(e).getMessage(), e);
    }
    return new FileSource(Path.of(""), file.toString(), CsvOptions.DEFAULTS)
        .copy(List.of(DataFile.at(file, label)), source, needed, database, target);
  }

  private void export(Table table, Path file, String label) throws SQLException {
    if (!connection.isWrapperFor(DuckDBConnection.class)) {
      throw new RunException(RunException.Kind.BAD_INPUT, "the connection is not one to DuckDB");
    }
    String relation = Names.quoteQualified(table.name());
    try (Statement statement = connection.createStatement()) {
      List<String> names = new ArrayList<>();
      List<String> cells = new ArrayList<>();
      try (ResultSet columns = statement.executeQuery("DESCRIBE SELECT * FROM " + relation)) {
        while (columns.next()) {
          String name = Names.quote(columns.getString(1));
          names.add(columns.getString(1));
          cells.add(
              KEPT.matcher(columns.getString(2)).matches()
                  ? name
                  : "CAST(" + name + " AS VARCHAR) AS " + name);
        }
      }
      List<Integer> declared =
          new Header(names)
              .bind(
                  table.columns(),
                  cause -> new RunException(RunException.Kind.BAD_INPUT, label + ": " + cause));
      // A dictionary would hold one value for 0.0 and -0.0.
      statement.execute(
          String.format(
              "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0)",
              String.join(", ", Lists.map(declared, cells::get)),
              relation,
              LiteralText.quote(file.toString())));
    }
  }
}
