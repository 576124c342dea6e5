package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries mean in a plan what they mean to DuckDB. */
class AgreementTest {
  private static final List<String> OPERANDS =
      List.of(
          ("i8 i16 i32 i64 i128 u8 u32 u64 d4 d15 d18 d38 f4 f8 s ok dt ts iv "
                  + "1 2 (-3) 127 128 (-128) (-129) 40000 3000000000 (-2147483648) 1.5 0.001 2e0 "
                  + "'2' '2024-01-31' NULL NULL::INT 2::BIGINT 2::INT 2::VARCHAR '2'::VARCHAR coalesce(2) (1+1) TRUE")
              .split(" "));

  private static final List<String> FORMS =
      List.of(
          ("? + ?;? - ?;? * ?;? / ?;? // ?;? % ?;-?;? = ?;? < ?;? IS DISTINCT FROM ?;? || ?;"
                  + "? BETWEEN ? AND ?;? IN (?, ?);coalesce(?, ?, ?);nullif(?, ?);greatest(?, ?);"
                  + "CASE WHEN ok THEN ? WHEN i8 = 2 THEN ? ELSE ? END;abs(?);round(?, 1);floor(?);"
                  + "CAST(? AS DECIMAL(12,3));CAST(? AS DOUBLE);CAST(? AS FLOAT);CAST(? AS VARCHAR);"
                  + "TRY_CAST(? AS TINYINT);? IN (SELECT ? FROM k);sum(?) OVER ();avg(?) OVER ();"
                  + "lag(?, 1, ?) OVER (ORDER BY i8);[?, ?];"
                  + "(SELECT max(z) FROM (SELECT ? AS z FROM k UNION SELECT ? FROM k))")
              .split(";"));

  private static Twin twin;

  @BeforeAll
  static void open() throws SQLException {
    twin = new Twin();
  }

  @AfterAll
  static void close() throws SQLException {
    twin.close();
  }

  static List<String> queries() {
    return Twin.lines("read.sql");
  }

  @ParameterizedTest
  @MethodSource("queries")
  void planHasDuckDbsNamesTypesAndRows(String sql) throws SQLException {
    twin.assertAgrees(sql);
  }

  @Test
  void randomExpressionsHaveDuckDbsTypesAndValues() throws SQLException {
    Random random = new Random(1);
    int compared = 0;
    for (int i = 0; i < 800; i++) {
      String sql = "SELECT " + expression(random, 1 + i % 2) + " AS z FROM k";
      // DuckDB skips the other operands of a NULL, where a plan computes them and may raise.
      if (twin.runs(sql) && twin.reads(sql) && (!sql.contains("NULL") || twin.planRuns(sql))) {
        twin.assertAgrees(sql);
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(500);
  }

  @Test
  void randomNamesResolveAsInDuckDb() throws SQLException {
    RandomNames names = new RandomNames(new Random(1));
    int compared = 0;
    for (int i = 0; i < 800; i++) {
      String sql = names.query();
      if (twin.runs(sql) && twin.reads(sql)) {
        twin.assertAgrees(sql);
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(230);
  }

  static String expression(Random random, int depth) {
    if (depth == 0) {
      return OPERANDS.get(random.nextInt(OPERANDS.size()));
    }
    String form = FORMS.get(random.nextInt(FORMS.size()));
    return "("
        + Pattern.compile("\\?")
            .matcher(form)
            .replaceAll(hole -> expression(random, random.nextInt(depth)))
        + ")";
  }
}
