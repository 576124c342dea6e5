package dev.surety.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Queries on which DuckDB raises though a guard applies, or gives wrong rows. Each is run on tables
 * of under 64 and over 2,048 rows, in memory and in Parquet, and compared with a second query that
 * says the same thing in a way that DuckDB gets right.
 */
class TrapTest {
  private static final List<Database> LAYOUTS = new ArrayList<>();

  @TempDir static Path folder = Path.of("");

  @BeforeAll
  static void load() throws SQLException {
    for (int copies : new int[] {1, 800}) {
      LAYOUTS.add(new Database(tables(copies)));
      LAYOUTS.add(new Database(tables(copies)).movedToParquet(folder.resolve("x" + copies)));
    }
  }

  @AfterAll
  static void close() throws SQLException {
    for (Database database : LAYOUTS) {
      database.close();
    }
    LAYOUTS.clear();
  }

  /** The row of t with k = 0 has a value in each column that makes some function raise. */
  private static String tables(int copies) {
    return "CREATE TABLE t AS SELECT (id + 3 * copy)::INT AS id, k, s, code, big, big::DOUBLE AS seconds, d FROM (VALUES"
        + " (1, 1, '7', 65, 1, DATE '2020-01-01'),"
        + " (2, 0, 'bad', -5, 9223372036854775807, DATE '9999-12-31'),"
        + " (3, 1, '8', 66, 2, DATE '2021-01-01')) v(id, k, s, code, big, d),"
        + " range("
        + copies
        + ") r(copy) ORDER BY 1;"
        + "CREATE TABLE u AS SELECT id, s FROM t WHERE k = 1;"
        + "CREATE TABLE blanks AS SELECT id, NULL::BIGINT AS k FROM t;"
        + "CREATE TABLE pairs AS SELECT id, CASE WHEN k = 1 THEN id END AS x, 1 AS y FROM t;"
        + "CREATE TABLE zeros AS SELECT id, CAST(CASE WHEN k = 0 THEN '-0.0' ELSE id::VARCHAR END"
        + " AS DOUBLE) AS z FROM t;"
        + "CREATE TABLE events AS SELECT id, id % 2 AS k, CASE WHEN k = 1 THEN id END AS ts FROM t;"
        + "CREATE TABLE prices AS FROM (VALUES (0, 0, 10), (1, 0, 11), (0, NULL, 12), (1, NULL, 13))"
        + " v(k, ts, price)";
  }

  static Stream<Cases.Case> traps() {
    return Cases.read("traps.sql");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("traps")
  void writtenSqlHasThePlainMeaning(Cases.Case trap) throws SQLException {
    String plain = trap.statements().get(trap.statements().size() - 1);
    List<String> pipeline = trap.statements().subList(0, trap.statements().size() - 1);
    for (Database database : LAYOUTS) {
      assertThat(database.run(database.write(pipeline)).sortedRows())
          .as("%s", database.write(pipeline))
          .isEqualTo(database.run(plain).sortedRows());
    }
    assertThat(isSprung(Database.inline(pipeline), plain))
        .as("DuckDB gets the original text wrong")
        .isTrue();
  }

  @Test
  void nullIfEvaluatesItsOperandOnce() throws SQLException {
    Database database = LAYOUTS.get(2);
    String sql = "SELECT DISTINCT nullif((random() * 2)::INT, 0) FROM t";
    assertThat(database.run(sql).rows()).contains("0");
    assertThat(database.run(database.write(sql)).sortedRows()).containsExactly("1", "2", "null");
  }

  @Test
  void windowReadsItsInputOnce() throws SQLException {
    Database database = LAYOUTS.get(2);
    String sql = "SELECT count(*) OVER (PARTITION BY r) FROM (SELECT random() AS r FROM t)";
    assertThat(database.run(sql).rows()).hasSizeLessThan(2400);
    assertThat(database.run(database.write(sql)).rows()).hasSize(2400);
  }

  @Test
  void inEvaluatesItsOperandOnce() throws SQLException {
    Database database = LAYOUTS.get(2);
    String sql = "SELECT DISTINCT (random() * 2)::INT IN (0, 1, 2) FROM t";
    assertThat(database.run(sql).rows()).contains("false");
    assertThat(database.run(database.write(sql)).rows()).containsExactly("true");
  }

  private static boolean isSprung(String sql, String plain) throws SQLException {
    for (Database database : LAYOUTS) {
      List<String> expected = database.run(plain).sortedRows();
      try {
        if (!database.run(sql).sortedRows().equals(expected)) {
          return true;
        }
      } catch (SQLException raised) {
        // After an internal error a database may answer no query.
        if (String.valueOf(raised.getMessage()).contains("INTERNAL Error")) {
          close();
          load();
        }
        return true;
      }
    }
    return false;
  }
}
