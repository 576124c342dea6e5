package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.function.ExprEncoder;
import dev.surety.core.plan.Exprs;
import dev.surety.core.smt.Arithmetic;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.Sql;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a linear query proves of arithmetic, with no hints, and what it must not. */
class ArithmeticClaimsTest {
  private static final Sql SQL =
      Sql.tables(
          "t(i INTEGER, j INTEGER, m BIGINT, n BIGINT, x DOUBLE, y DOUBLE, z DOUBLE, p DECIMAL(12,2), d DECIMAL(5,4))");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "m >= 0 AND n > 0                           | m // n <= m AND m % n < n         | m // n < m",
        "m >= 0 AND n > 0                           | m // n * n + m % n = m            | m // n * n = m",
        "m >= 0 AND n > 0                           | m * n // n = m                    | m // n * n = m",
        "i >= 0 AND j > 0                           | floor(i / j) = i // j             | ceil(i / j) = i // j",
        "m >= 10 AND n >= 10                        | m * n >= 100                      | m * n > 100",
        "m IS NOT NULL                              | m * m >= 0                        | m * m > 0",
        "p >= 0 AND d BETWEEN 0 AND 1               | p * (1 - d) <= p                  | p * (1 - d) < p",
        "p >= 0 AND d BETWEEN 0 AND 1               | round(p * d, 2) <= p              | round(p * d, 1) <= p",
        "0 <= m AND m <= n AND n > 0                | m / n BETWEEN 0 AND 1             | m / n < 1 OR m = n",
        "0 <= i AND i < j                           | 100.0 * i / j < 100               | 100.0 * i / j <= 99",
        "0 <= x AND x < y AND y < 9                 | x / y < 1                         | x / y > 0 OR x = 0",
        "x BETWEEN 0 AND 1 AND y BETWEEN 0 AND 1    | x * y <= x                        | x * y > 0 OR x = 0 OR y = 0",
        "isfinite(x) AND isfinite(y) AND x > y      | x - y > 0                         | x + 1 > y + 1",
        "isfinite(x) AND isfinite(y)                | abs(x - y) = abs(y - x)           | x - y + y = x",
        "isfinite(x) AND isfinite(y) AND x <= y     | (x + y) / 2 BETWEEN x AND y       | (x + y) / 2 < y OR x = y",
        "0 <= x AND x <= y AND z BETWEEN 0 AND 9 AND y < 9 | x * z <= y * z             | x * z < y * z OR x = y OR z = 0",
        "x <= y AND abs(x) < 1e6 AND abs(y) < 1e6   | round(x, 2) <= round(y, 2)        | round(x, 2) <= y",
        "x >= 1                                     | sqrt(x) <= x                      | sqrt(x) < x OR x = 1",
        "x BETWEEN 1 AND 9                          | ln(x) >= 0                        | ln(x) > 0",
        "i IS NOT NULL                              | CAST(CAST(i AS DOUBLE) AS INT) = i | CAST(CAST(i AS FLOAT) AS INT) = i",
        "1 <= y AND y < x AND x < 1e9               | x - y > 1e-17                     | x - y > 1e-15",
        "p >= 0 AND x BETWEEN 1 AND 9               | round(p / x, 2) <= p              | round(p / x, 1) <= p",
        "x > 0                                       | x + 1 >= 1                        | isfinite(x + 1)",
      })
  void provesOnlyWhatIsTrue(String given, String truth, String falsehood) {
    assertThat(isProved(given, truth)).as(truth).isTrue();
    assertThat(isProved(given, falsehood)).as(falsehood).isFalse();
  }

  private static boolean isProved(String given, String claim) {
    Formula formula = new Formula();
    ExprEncoder encoder =
        new SymbolicRow(formula, 0, column -> ValueSet.any(column.type())).encoder;
    Term broken =
        encoder
            .holds(SQL.expression("t", given))
            .and(encoder.holds(Exprs.isNotTrue(SQL.expression("t", claim))));
    return SymbolicRow.SOLVER
        .solve(formula.query(broken, Arithmetic.LINEAR, List.of()))
        .isUnsatisfiable();
  }
}
