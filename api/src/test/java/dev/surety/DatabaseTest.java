package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  private static final String SHOP =
      String.join(
          ";",
          "CREATE SCHEMA raw",
          "CREATE TABLE raw.notes (day DATE, word VARCHAR COLLATE nocase)",
          "CREATE TABLE regions (id INT PRIMARY KEY)",
          "CREATE MACRO twice(n) AS n * 2",
          "CREATE MACRO noise() AS random()",
          "CREATE TABLE orders (id INT PRIMARY KEY, region INT NOT NULL REFERENCES regions(id), qty INT NOT NULL CHECK (qty BETWEEN 1 AND 9) CHECK (twice(qty) <> 4) CHECK (qty > noise()))",
          "CREATE TABLE drawn (id BIGINT, luck AS (random()))",
          "CREATE VIEW seen AS FROM orders",
          "INSERT INTO regions VALUES (1)",
          "INSERT INTO orders VALUES (1, 1, 3), (2, 1, 5)",
          "INSERT INTO raw.notes VALUES ('infinity', 'a')",
          "CREATE MACRO taxed(net, rate := 1e-1) AS twice(net) * (1 + rate)",
          "CREATE MACRO pick(a) AS a, (a, b) AS b",
          "CREATE MACRO total(n) AS sum(n)",
          "CREATE MACRO share(a, b) AS a // b",
          "CREATE MACRO part(s) AS s.a + abs(s.b)",
          "CREATE MACRO plus(l, n) AS list_transform(l, lambda qty: qty + n)",
          "CREATE MACRO typed(n) AS CAST(n AS DECIMAL(9,2)) + 1.50",
          "CREATE MACRO wide(n BIGINT) AS n",
          "CREATE MACRO most() AS (SELECT max(qty) FROM orders)",
          "CREATE MACRO some_orders() AS TABLE FROM orders",
          "CREATE MACRO raw.half(n) AS n / 2",
          "CREATE MACRO lower(s) AS upper(s)",
          "CREATE MACRO duckdb_columns() AS TABLE SELECT 1");

  @TempDir Path folder = Path.of("");

  private Path file() {
    return folder.resolve("it's.db");
  }

  private Connection open() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:duckdb:" + file() + ";storage_compatibility_version=v1.4.0");
  }

  private void change(String sql) throws SQLException {
    try (Connection connection = open();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private Project project(String sql, String more) throws IOException {
    Files.writeString(
        folder.resolve("surety.yml"),
        "duckdb: it's.db\nmodels:\n  m:\n    sql: |\n      " + sql + "\n" + more);
    return Project.at(folder);
  }

  @BeforeEach
  void create() throws SQLException {
    change(SHOP);
  }

  @Test
  void tablesAreSourcesWithTheirConstraints() throws IOException {
    byte[] before = Files.readAllBytes(file());
    Database shop = Sources.duckdb(file());
    Transform joined =
        Transform.named("joined")
            .from("o", "r")
            .as("SELECT o.id, 10 // qty AS n FROM o JOIN r ON region = r.id ORDER BY 1")
            .ensures("unique(id)", "same_count(o)");

    assertThat(shop.tables()).containsExactlyInAnyOrder("raw.notes", "regions", "orders", "drawn");
    assertThat(shop.table("ORDERS").pipe(joined, shop.table("regions")).rows())
        .hasToString("[{id=1, n=3}, {id=2, n=2}]");
    assertThat(file()).hasBinaryContent(before);
    assertThatThrownBy(() -> shop.table("order")).hasMessageContaining("did you mean orders");
  }

  @Test
  void onlyARunLooksAtRows() throws IOException {
    Project project = project("SELECT day FROM raw.notes", "");

    assertThat(project.check().proved()).isTrue();
    assertThatThrownBy(() -> project.run("m"))
        .isInstanceOf(PreconditionException.class)
        .hasMessageContainingAll("table raw.notes, row 1: day is", "years 1 to 9999");
  }

  @Test
  void aRunChecksWhatHasChangedSinceTheProof() throws SQLException {
    Node regions = Sources.duckdb(file()).table("regions");

    change("DROP TABLE orders; CREATE OR REPLACE TABLE regions AS FROM (VALUES (1), (1)) t(id)");
    assertThatThrownBy(regions::run).hasMessageContaining("unique(id)");
    change("CREATE OR REPLACE TABLE regions AS SELECT 1.5 AS id");
    assertThatThrownBy(regions::run).hasMessageContaining("does not fit INTEGER");
    change("CREATE OR REPLACE TABLE regions AS SELECT NULL::INT AS id");
    assertThatThrownBy(regions::run).hasMessageContaining("not_null(id)");
    change("DROP TABLE regions");
    assertThatThrownBy(regions::run).hasMessageContaining("there is no table regions");
  }

  @Test
  void aVolatileColumnIsReadOnce() throws SQLException {
    change("INSERT INTO drawn FROM range(100)");

    assertThat(Sources.duckdb(file()).table("drawn").pipe("FROM drawn EXCEPT FROM drawn").rows())
        .isEmpty();
  }

  @Test
  void aResultHoldsNoLockAndAWriterIsRefused() throws SQLException {
    Node orders = Sources.duckdb(file()).table("orders");
    try (Result result = orders.run();
        Connection writer = open();
        Statement statement = writer.createStatement()) {
      statement.execute("DELETE FROM orders");

      assertThat(result.rows()).hasSize(2);
      assertThatThrownBy(orders::run).hasMessageContaining("open for writing");
      assertThatThrownBy(() -> Sources.duckdb(file())).hasMessageContaining("open for writing");
    }
  }

  @Test
  void refusesWhatIsNoDatabase() throws IOException {
    Path text = Files.writeString(folder.resolve("a.csv"), "a\n1\n");

    assertThatThrownBy(() -> Sources.duckdb(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a.csv");
    Files.delete(file());
    assertThat(project("FROM orders", "").check().toText())
        .contains("surety.yml:1:9", "there is no such file");
    assertThat(file()).doesNotExist();
  }

  @Test
  void macrosGiveWhatDuckDbGives() throws Exception {
    for (String query :
        List.of(
            "SELECT taxed(qty), taxed(qty, rate := 2), qty.twice(), pick(id), pick(id, qty), typed(qty), twice(CAST(id AS BIGINT)), taxed(CAST(id AS BIGINT)) FROM orders ORDER BY id",
            "SELECT twice(region) AS r, total(qty) FROM orders GROUP BY twice(region)",
            "SELECT part({'a': id, 'b': -qty}) AS p, plus([10], qty) AS l FROM orders ORDER BY id")) {
      List<List<String>> expected = new ArrayList<>();
      try (Connection connection = open();
          Statement statement = connection.createStatement();
          ResultSet rows =
              statement.executeQuery("SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + query + ")")) {
        while (rows.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            row.add(rows.getString(i));
          }
          expected.add(row);
        }
      }
      try (Result result = project(query, "").unverified().run("m")) {
        assertThat(result.text()).as(query).containsExactlyElementsOf(expected);
      }
    }
  }

  @Test
  void proofsSeeInsideMacros() throws IOException {
    assertThat(
            project("SELECT share(9, qty) AS n FROM orders", "    ensures: [twice(n) >= 2]")
                .check()
                .proved())
        .isTrue();
    assertThat(project("SELECT share(9, id) AS n FROM orders", "").check().model("m").safety())
        .isEqualTo(Verdict.REFUTED);
    assertThat(project("SELECT share(9) AS n FROM orders", "").check().toText())
        .contains("does not take these arguments");
  }

  @Test
  void aMacroThatCannotBeExpandedIsUnsupported() throws Exception {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "hidden");
    change(
        "CREATE MACRO peek() AS (SELECT content FROM read_text('"
            + secret
            + "')); CREATE MACRO outer_peek() AS peek()");

    for (String query :
        List.of(
            "SELECT outer_peek()",
            "SELECT most()",
            "SELECT wide(1)",
            "SELECT noise()",
            "FROM some_orders()",
            "SELECT raw.half(1)",
            "SELECT list_transform(['a'], lambda s: lower(s))")) {
      ModelReport model = project(query, "").check().model("m");

      assertThat(model.status()).as(query).isEqualTo(ModelReport.Status.UNSUPPORTED);
      assertThat(model.errors())
          .singleElement()
          .asString()
          .contains("the macro")
          .doesNotContain("hidden");
    }
  }

  @Test
  void anEntryAddsToATable() throws IOException {
    assertThatThrownBy(
            () -> project("FROM orders", "sources: {orders: {requires: [qty > 3]}}").run("m"))
        .hasMessageContaining("qty > 3");
    assertThat(project("FROM orders", "sources: {orders: {columns: {id: INT}}}").check().toText())
        .contains("the database gives the columns");
  }
}
