package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.Sql;
import dev.surety.sql.bind.Environment;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Schema files become tables, and their constraints clauses that mean the same. */
class SchemaFileTest {
  @Test
  void readsTablesAndConstraints() {
    String text =
        "-- é; a dump\nCREATE SCHEMA raw; CREATE TYPE mood AS ENUM ('a;', 'b');\n"
            + "CREATE TABLE raw.\"Parent\" (x INT, \"y z\" INT, m mood, PRIMARY KEY (x, \"y z\"));\n"
            + "INSERT INTO raw.\"Parent\" VALUES (NULL, NULL, NULL);\n"
            + "CREATE TABLE IF NOT EXISTS raw.child (x INT NOT NULL, y INT, name TEXT COLLATE nocase, "
            + "UNIQUE (x, y), FOREIGN KEY (x, y) REFERENCES raw.\"Parent\" (x, \"y z\"));\n"
            + "CREATE VIEW unread AS FROM 'nothing.csv'; CREATE TABLE plain (id INT UNIQUE)";
    List<DeclaredTable> tables = SchemaFile.read(text);
    assertThat(tables)
        .extracting(each -> each.table().name())
        .containsExactly("raw.Parent", "raw.child", "plain");
    assertThat(tables.get(0).requires())
        .containsExactly("not_null(x)", "not_null(\"y z\")", "unique(x, \"y z\")");
    assertThat(tables.get(1).requires())
        .containsExactly(
            "not_null(x)",
            "unique(x, y) where y IS NOT NULL",
            "(x, y) references raw.Parent(x, \"y z\")");
    assertThat(tables.get(1).position()).isEqualTo(text.indexOf("CREATE TABLE IF"));
    assertThat(tables.get(0).table().columns().get(2).type().sql()).isEqualTo("ENUM('a;', 'b')");
    assertThat(tables.get(1).table().columns().get(2).type().sql())
        .isEqualTo("VARCHAR COLLATE nocase");
    Environment environment = Environment.of(Lists.map(tables, DeclaredTable::table));
    for (DeclaredTable each : tables) {
      assertThat(each.requires())
          .noneMatch(
              clause ->
                  Sql.READER.clause(clause, each.table(), environment) instanceof Unsupported);
    }
  }

  /** DuckDB accepts a row just where the clause holds of it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a > 0",
        "a < b",
        "a > 0 AND b > 0",
        "a > 0 OR b > 0",
        "a BETWEEN 0 AND b",
        "a IN (1, b)",
        "a IN (1, NULL)",
        "a IN (0, 1)",
        "a IS NOT NULL",
        "coalesce(a, b) > 0",
        "a - b",
        "a",
        "NOT a > b",
        "a // b > 0",
        "c > 0 AND a > 0",
        "c >= 0",
        "a = 0 OR 1 = 2",
        "a = 0 AND 1 = 2",
        "1 = 1",
        "(a, b) = (1, 1)",
        "a * 0.4"
      })
  void checkHasSqlsOwnRuleForNull(String check) throws SQLException {
    String create = "CREATE TABLE t (a INT, b INT, c INT NOT NULL, CHECK (" + check + "))";
    List<String> requires = SchemaFile.read(create).get(0).requires();
    String[] parts = (requires.get(1) + " where TRUE").split(" where ", -1);
    String holds = "SELECT (" + parts[0] + ") IS TRUE OR (" + parts[1] + ") IS NOT TRUE FROM ";
    try (Connection connection = DuckDb.openSandbox()) {
      Queries.run(connection, create);
      List<String> values = List.of("0", "1", "NULL::INT");
      for (int i = 0; i < 18; i++) {
        String row =
            "(VALUES (" + values.get(i % 3) + ", " + values.get(i / 3 % 3) + ", " + i / 9 + "))";
        boolean accepted = true;
        try {
          Queries.run(connection, "INSERT INTO t FROM " + row);
        } catch (SQLException e) {
          accepted = false;
        }
        assertThat(Queries.rows(connection, holds + row + " t(a, b, c)").get(0).get(0))
            .as("%s on %s", requires.get(1), row)
            .isEqualTo(String.valueOf(accepted));
      }
    }
  }

  @Test
  void aPlainCheckStaysPlain() {
    assertThat(SchemaFile.read("CREATE TABLE t (a INT CHECK (a > 0))").get(0).requires())
        .containsExactly("a > 0 where a IS NOT NULL");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE é (a INT);\nCREATE TABLE u (a ^whole)",
        "CREATE TABLE t (a INT ^b c)",
        "CREATE TABLE t (a INT REFERENCES ^nothing (a))",
        "CREATE TABLE t (a INT); CREATE TABLE ^t (a INT)",
        "CREATE TABLE t ^AS FROM 'nothing.csv'",
        "CREATE TYPE e AS ENUM (^FROM range(9))",
        "CREATE TABLE t (a INT); ^ALTER TABLE t ADD b INT",
        "^CRAETE TABLE t (a INT)",
        "^CREATE"
      })
  void refusesAMistakeAtItsPlace(String marked) {
    PlanException error =
        catchThrowableOfType(() -> SchemaFile.read(marked.replace("^", "")), PlanException.class);
    assertThat(error.position())
        .as("%s: %s", marked, error.getMessage())
        .isEqualTo(marked.indexOf('^'));
  }
}
