package dev.surety.duckdb.facts;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import javax.annotation.Nullable;

/** Small random tables of three integers that meet some preconditions, in one schema of DuckDB. */
final class RandomTables {
  private static final String MODEL = "SELECT q.a, p.b, q.c FROM q LEFT JOIN p ON q.b = p.a";

  private final Connection connection;
  private final String schema;
  private final Map<String, List<List<Integer>>> tables = new HashMap<>();

  RandomTables(Connection connection, String schema, Random random) throws SQLException {
    this.connection = connection;
    this.schema = schema;
    List<List<Integer>> p = new ArrayList<>();
    List<List<Integer>> q = new ArrayList<>();
    List<List<Integer>> r = new ArrayList<>();
    int sparseness = 2 + random.nextInt(5);
    for (int key = 0; key < 5; key++) {
      if (random.nextInt(sparseness) > 0) {
        p.add(Arrays.asList(key, random.nextBoolean() ? null : (key + 2) % 5, random.nextInt(3)));
      }
    }
    for (int key = 0; key < 5 && !p.isEmpty(); key++) {
      if (random.nextInt(sparseness) > 0) {
        Integer maybeParent = random.nextInt(3) == 0 ? null : parent(p, random);
        q.add(Arrays.asList(key, parent(p, random), maybeParent));
      }
    }
    for (int i = random.nextInt(6); i > 0; i--) {
      r.add(Arrays.asList(any(random), any(random), any(random)));
    }
    execute("CREATE SCHEMA " + schema + "; USE " + schema);
    create("p", p);
    create("q", q);
    create("r", r);
    execute("CREATE TABLE m AS " + MODEL);
    tables.put("m", run("FROM m"));
  }

  static Pipeline pipeline() {
    return new Pipeline(
            "p(a INT NOT NULL, b INT, c INT NOT NULL); unique(a); unique(b) where b IS NOT NULL;"
                + " c BETWEEN 0 AND 2",
            "q(a INT NOT NULL, b INT NOT NULL, c INT); unique(a); b references p(a);"
                + " c references p(a); a BETWEEN 0 AND 4",
            "r(a INT, b INT, c INT); max_rows(5)")
        .model("m", MODEL);
  }

  private static Integer parent(List<List<Integer>> parents, Random random) {
    return parents.get(random.nextInt(parents.size())).get(0);
  }

  @Nullable
  private static Integer any(Random random) {
    return random.nextInt(3) == 0 ? null : random.nextInt(4) - random.nextInt(2);
  }

  private void create(String name, List<List<Integer>> rows) throws SQLException {
    tables.put(name, rows);
    execute("CREATE TABLE " + name + " (a INT, b INT, c INT)");
    for (List<Integer> row : rows) {
      execute(
          "INSERT INTO " + name + " VALUES " + row.toString().replace('[', '(').replace(']', ')'));
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  List<List<Integer>> rows(String table) {
    return Objects.requireNonNull(tables.get(table));
  }

  List<List<Integer>> run(String query) throws SQLException {
    execute("USE " + schema);
    List<List<Integer>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        rows.add(
            Arrays.asList(
                (Integer) result.getObject(1),
                (Integer) result.getObject(2),
                (Integer) result.getObject(3)));
      }
    }
    return rows;
  }

  @Override
  public String toString() {
    return tables.toString();
  }
}
