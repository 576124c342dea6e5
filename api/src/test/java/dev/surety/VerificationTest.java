package dev.surety;

import static dev.surety.Shop.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerificationTest {
  private static final Verification UNITS =
      Surety.verify("SELECT id, total // qty AS unit FROM orders ORDER BY id")
          .table("orders", "id BIGINT NOT NULL", "qty BIGINT", "total BIGINT")
          .ensures("unit >= 0");
  private static final Verification PROVED = UNITS.requires("orders", "qty > 0", "total >= 0");

  @Test
  void aReportHasVerdictsNeedsAndFacts() {
    ModelReport open = UNITS.report().model();
    ModelReport proved = PROVED.report().model();

    assertThat(open.safety()).isEqualTo(Verdict.REFUTED);
    assertThat(open.needs()).containsOnlyKeys("orders");
    assertThat(open.ensures().get(0).counterexample()).isPresent();
    assertThat(proved.status()).isEqualTo(ModelReport.Status.PROVED);
    assertThat(proved.columns().get(1).facts()).contains("unit >= 0");
  }

  @Test
  void preconditionsMayNameOtherTables() {
    Verification join =
        Surety.verify("SELECT a.x FROM a JOIN b ON a.x = b.y")
            .table("a", "x INT NOT NULL")
            .table("b", "y INT")
            .ensures("same_count(a)")
            .requires("a", "x references b(y)");

    assertThat(join.report().proved()).isFalse();
    assertThat(join.requires("b", "unique(y)").report().proved()).isTrue();
  }

  @Test
  void aMistakeIsThrownAndWhatIsUnsupportedIsReported() {
    assertThatThrownBy(() -> UNITS.ensures("unti > 0").report())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("did you mean unit?");
    assertThatThrownBy(() -> UNITS.requires("order", "qty > 0"))
        .hasMessageContaining("did you mean orders?");
    assertThat(UNITS.semantics(Semantics.POLARS).report().model().status())
        .isEqualTo(ModelReport.Status.UNSUPPORTED);
  }

  @Test
  void runsOnAConnectionOnlyWhatIsProvedOrLetThrough() throws SQLException {
    try (Connection tables =
        database(
            "CREATE TEMP TABLE orders AS FROM (VALUES (1, 2, 10, 'x'), (2, 5, 5, 'y')) t(id, qty, total, note)")) {
      assertThat(rows(PROVED.report().run(tables))).containsExactly("1,5", "2,1");
      assertThatThrownBy(() -> UNITS.report().run(tables))
          .isInstanceOf(VerificationException.class);
      assertThat(rows(UNITS.report().runUnverified(tables))).containsExactly("1,5", "2,1");
      assertThatThrownBy(() -> UNITS.requires("orders", "qty > 2").report().runUnverified(tables))
          .isInstanceOf(PreconditionException.class);
    }
  }

  @Test
  void seesAnOpenTransactionAndLeavesItOpen() throws SQLException {
    try (Connection tables = database("CREATE TABLE orders (id INT, qty INT, total INT)");
        Statement statement = tables.createStatement()) {
      tables.setAutoCommit(false);
      statement.execute("INSERT INTO orders VALUES (1, 1, 1)");
      assertThat(rows(PROVED.report().run(tables))).containsExactly("1,1");
      tables.rollback();
      assertThat(rows(PROVED.report().run(tables))).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "CREATE TABLE other (id INT) | table orders: | BadInputException",
        "CREATE TABLE orders (id INT, qty INT) | total | BadInputException",
        "CREATE TABLE orders AS SELECT 1 id, 1.5 qty, 1 total | table orders, row 1 | PreconditionException",
        "CREATE TABLE orders AS SELECT NULL::INT id, 1 qty, 1 total | NOT NULL | PreconditionException"
      })
  void refusesTablesThatAreNotAsDeclared(String setup, String message, String kind)
      throws SQLException {
    try (Connection tables = database(setup)) {
      SuretyException refusal =
          catchThrowableOfType(() -> PROVED.report().run(tables), SuretyException.class);

      assertThat(refusal).hasMessageContaining(message);
      assertThat(refusal.getClass().getSimpleName()).isEqualTo(kind);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "HUGEINT | 170141183460469231731687303715884105727, 1",
        "DOUBLE | '0.0', '-0.0', 'nan', '-inf', '0.1', '5e-324'",
        "DECIMAL(38,9) | '12345678901234567890123456789.123456789'",
        "VARCHAR | '', ' a ', 'NULL'",
        "INTERVAL | '1 month -2 days 3 microseconds'",
        "TIMESTAMP | '0001-01-01 00:00:00.000001'",
        "TIMESTAMP_NS | '2020-01-01 00:00:00.123456789'",
        "BLOB | '\\x00\\xFFa'",
        "VARCHAR[] | ['a, b', NULL, 'NULL', '', ' c', chr(39)]"
      })
  void everyValueOfAConnectionArrivesExactly(String type, String values) throws SQLException {
    String setup =
        String.format(
            "CREATE TABLE t AS SELECT v::%s AS v FROM (SELECT unnest([%s, NULL]) v), range(40)",
            type, values);
    try (Connection tables = database(setup);
        Statement statement = tables.createStatement();
        ResultSet own = statement.executeQuery("SELECT v::VARCHAR FROM t")) {
      List<String> expected = new ArrayList<>();
      while (own.next()) {
        expected.add(String.valueOf(own.getString(1)));
      }

      assertThat(rows(Surety.verify("FROM t").table("t", "v " + type).report().run(tables)))
          .isEqualTo(expected);
    }
  }

  private static Connection database(String setup) throws SQLException {
    Connection connection = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = connection.createStatement()) {
      statement.execute(setup);
    }
    return connection;
  }
}
