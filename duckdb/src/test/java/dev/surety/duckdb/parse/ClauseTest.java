package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.References;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each form of clause, and the mistakes that can be made in one. */
class ClauseTest {
  private static final Sql SQL =
      Sql.tables(
          "t(id BIGINT, a INT, lo DATE, hi TIMESTAMP, \"where\" VARCHAR, ok BOOLEAN)",
          "raw.p(id INT, k INT)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "a > 0 | RowCondition [a > 0] TRUE",
        "t.A > 0 WHERE ok | RowCondition [a > 0] ok",
        "\"where\" <> ' where ' -- where | RowCondition [\"where\" <> ' where '] TRUE",
        "ok | RowCondition [ok] TRUE",
        "NOT_NULL(a, ID) | RowCondition [a IS NOT NULL AND id IS NOT NULL] TRUE",
        "Unique (a, \"where\") where a in (1, 2) | Unique [a, \"where\"] a IN (1, 2)",
        "unique(a + 1) | Unique [a + 1] TRUE",
        "a references raw.p(id) | References [a] TRUE",
        "(a, id) REFERENCES t(id, a) where ok | References [a, id] ok",
        "disjoint(lo, hi) by (a, id) where ok | Disjoint [lo, hi, a, id] ok",
        "disjoint(lo, hi) | Disjoint [lo, hi] TRUE",
        "max_rows(0) where ok | MaxRows [] ok",
        "same_count(raw.p) | SameCount [] TRUE",
        "Deterministic | Deterministic [] TRUE",
        "lo <= current_date | RowCondition [lo <= current_date()] TRUE",
        "equivalent(floats = within(abs = 1e-9, ulps = 4), rows = bag, zero = signed) | Unsupported [] TRUE",
        "equivalent() | Unsupported [] TRUE",
        "approx(a = id) | Unsupported [] TRUE",
        "a IN (SELECT k FROM raw.p WHERE k > 0) | Unsupported [] TRUE",
        "unique(a) where random() < 0.5 | Unsupported [] TRUE",
        "unique(a) where \"where\" COLLATE nocase = 'x' | Unsupported [] TRUE"
      })
  void readsEachForm(String text, String expected) {
    Clause clause = SQL.clause("t", text);
    assertThat(clause.getClass().getSimpleName() + " " + clause.operands() + " " + clause.where())
        .isEqualTo(expected);
    assertThat(clause.text()).isEqualTo(text);
  }

  @Test
  void bothSidesOfAComparisonHaveOneType() {
    References references = (References) SQL.clause("t", "id references raw.p(k)");
    assertThat(references.key()).containsExactly(SQL.table("t").columns().get(0));
    assertThat(references.targetKey())
        .containsExactly(Cast.to(Type.BIGINT, SQL.table("raw.p").columns().get(1)));
    assertThat(((Disjoint) SQL.clause("t", "disjoint(lo, hi)")).low().type())
        .isEqualTo(Type.TIMESTAMP);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "^ | syntax_error",
        "a >^ | syntax_error",
        "a > 0 where^ | syntax_error",
        "a > 0 where ok ^where ok | syntax_error",
        "a > 0 ^FROM t | syntax_error",
        "a > 0^) OR (true | syntax_error",
        "a > 0^; SELECT 1 | syntax_error",
        "unique^(a | syntax_error",
        "unique()^ | syntax_error",
        "unique(a) ^and ok | syntax_error",
        "disjoint(^lo) by (a) | syntax_error",
        "a references raw.p^ | syntax_error",
        "(a, id) references ^raw.p(id) | syntax_error",
        "^a + 1 | type_error",
        "max_rows(^-1) | type_error",
        "max_rows(^a) | type_error",
        "disjoint(^lo, a) | type_error",
        "^sum(a) > 0 | invalid_query",
        "'é' <> \"where\" where ^b > 0 | unknown_column",
        "a references raw.p(^a) | unknown_column",
        "approx(^b = 1) | unknown_column",
        "same_count(^p) | unknown_table",
        "^uniqe(a) | unknown_clause",
        "^determinstic | unknown_clause",
        "equivalent(^float = plan) | unknown_option",
        "equivalent(rows = ^list) | unknown_option",
        "equivalent(floats = within(abs = ^-1)) | type_error"
      })
  void refusesAMistakeAtItsPlace(String marked, String code) {
    PlanException error =
        catchThrowableOfType(() -> SQL.clause("t", marked.replace("^", "")), PlanException.class);
    assertThat(error.code() + " at " + error.position())
        .as("%s: %s", marked, error.getMessage())
        .isEqualTo(code + " at " + marked.indexOf('^'));
  }
}
