package dev.surety.duckdb.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.rewrite.Violations;
import dev.surety.duckdb.Sql;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViolationsTest {
  private static final Sql SQL =
      Sql.tables("t(id INT, a INT, b INT, s VARCHAR, x DOUBLE)", "u(n INT, code VARCHAR)");
  private static final Tables TABLES =
      new Tables(
          Map.of(
              SQL.table("t"),
              "VALUES (1, 6, 3, '7', 1), (2, 6, 0, 'bad', 1e308), (3, 2147483647, 1, '07', 'nan'::DOUBLE),"
                  + " (4, NULL, 0, NULL, NULL)",
              SQL.table("u"),
              "VALUES (7, '6'), (NULL, 'bad'), (8, NULL)"));

  @AfterAll
  static void close() {
    TABLES.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "id > 0 | ``",
        "a > 0 | 4",
        "not_null(a, b) | 4",
        "a / b > 0 | 2 4",
        "a + 1 > 5 | 3 4",
        "a // b IS NULL | 1 2 3",
        "b = 0 OR a // b > 0 | 2",
        "coalesce(id, a // b) > 0 | 2",
        "CASE WHEN b = 0 THEN true ELSE a // b > 0 END | ``",
        "CASE WHEN a // b > 0 THEN true ELSE true END | 2",
        "CASE WHEN id < 3 THEN a + 1 > 0 WHEN id = 3 THEN true ELSE 1 // b > 0 END | 4",
        "a // nullif(b, 0) > 0 where b <> 0 | ``",
        "a // b > 0 where b <> 0 | ``",
        "id > 0 where a // b > 0 | 2",
        "CAST(s AS INT) * 2 = 14 where s IS NOT NULL | 2",
        "CAST(s AS UUID) IS NULL | 1 2 3",
        "x * 10 > 0 | 2 4",
        "sqrt(b - 1) >= 0 | 2 4",
        "unique(a) | 1 2",
        "unique(a) where b > 0 | ``",
        "unique(id) where a % b = 0 | 2",
        "s references u(n) | 2",
        "a references u(code) | 3",
        "b references t(id) | 2 4",
        "disjoint(b, a) | 1 2 3 4",
        "disjoint(a, b) | 4",
        "max_rows(4) | ``",
        "max_rows(0) where b = 0 | 2 4",
        "max_rows(9) where a // b > 0 | 2",
      })
  void findsTheRowsThatBreakAClauseOrCannotBeEvaluated(String clause, String ids) {
    List<String> found = Lists.map(offenders(clause), row -> row.substring(0, 1));

    assertThat(found.stream().sorted().collect(Collectors.joining(" "))).isEqualTo(ids);
  }

  @Test
  void sameCountGivesBothCounts() {
    assertThat(offenders("same_count(u)")).containsExactly("4|3|0");
    assertThat(offenders("same_count(u) where a > 0")).isEmpty();
    assertThat(offenders("same_count(u) where a // b > 0 OR id = 4")).containsExactly("3|3|1");
  }

  private static List<String> offenders(String clause) {
    Table table = SQL.table("t");
    return TABLES.rows(Violations.of(SQL.clause(table, clause), table, Scan.of(table)));
  }
}
