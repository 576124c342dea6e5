package dev.surety.benchmarks.data;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** A benchmark whose schema and queries are in a folder, and whose rows are generated. */
public enum Suite {
  TPCH {
    @Override
    void generate(String table, double scale, TableLoader loader) throws SQLException {
      for (TpchEntity row : TpchTable.getTable(table).createGenerator(scale, 1, 1)) {
        loader.add(Arrays.asList(row.toLine().split("\\|")));
      }
    }
  },

  TPCDS {
    @Override
    void generate(String table, double scale, TableLoader loader) throws SQLException {
      Table generated = Table.getTable(table);
      Session session = Session.getDefaultSession().withScale(scale).withTable(generated);
      for (List<List<String>> rows : Results.constructResults(generated, session)) {
        if (!rows.isEmpty()) {
          loader.add(rows.get(0));
        }
      }
    }
  };

  /** The CREATE TABLE statements, from the folder that holds both suites. */
  public String schema(Path data) throws IOException {
    return Files.readString(folder(data).resolve("schema.sql"));
  }

  /** The text of each query, by the name of its file. */
  public SortedMap<String, String> queries(Path data) throws IOException {
    SortedMap<String, String> queries = new TreeMap<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(folder(data).resolve("queries"), "*.sql")) {
      for (Path file : files) {
        queries.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return queries;
  }

  /** Gives each row of one table as text, in the schema's order of columns; always the same. */
  abstract void generate(String table, double scale, TableLoader loader) throws SQLException;

  private Path folder(Path data) {
    return data.resolve(name().toLowerCase(Locale.ROOT));
  }
}
