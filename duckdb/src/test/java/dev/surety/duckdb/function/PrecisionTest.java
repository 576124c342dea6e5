package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The rules are not merely sound: they narrow as far, and print as plainly, as one would expect.
 */
class PrecisionTest {
  private static final Sql SQL =
      Sql.tables(
          "t(i INTEGER, j INTEGER, m BIGINT, x DOUBLE, p DECIMAL(6,2), s VARCHAR, l INTEGER[])");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "i > 0 AND i < 4 AND i <> 2     | i            | INTEGER [1, 3] not 0 []",
        "i IN (5, 0, NULL) OR FALSE     | i            | INTEGER [5, 0] []",
        "i + 1 BETWEEN 0 AND 9          | i            | INTEGER [-1, 8] []",
        "p * 2 > 5 AND p < 4            | p            | DECIMAL(6,2) [2.51, 3.99] not 0 []",
        "abs(i) <= 3                    | i * i        | INTEGER [-9, 9] []",
        "coalesce(i, 0) > 2147483645    | i            | INTEGER [2147483646, 2147483647] not 0 []",
        "i BETWEEN -9 AND 9             | nullif(i, 0) | INTEGER [-9, 9] not 0 [NULL]",
        "i IN (1, 2)                    | i * 10       | INTEGER [10, 20] not 0 []",
        "m >= 0                         | m % 7        | BIGINT [0, 6] []",
        "x >= 1 AND x <= 4              | sqrt(x)      | DOUBLE [1, 2] not 0 []",
        "x BETWEEN -3 AND 2             | pow(x, 2)    | DOUBLE [0, 9] []",
        "x BETWEEN 1 AND 1000           | log10(x)     | DOUBLE [0, 3] []",
        "x > 1e308                      | sign(x)      | TINYINT [0, 1] []",
        "TRUE                           | least(greatest(x, 0), 1) | DOUBLE [0, 1] []",
        "TRUE                           | floor(random() * 6)      | DOUBLE [0, 5] []",
        "s IN ('a', 'b') AND s > 'a'    | s            | VARCHAR ['b'] not 0 []",
        "s <> ''                        | s = ''       | BOOLEAN [0, 0] []",
        "l IS NOT NULL                  | l = l        | BOOLEAN [0, 1] [NULL]",
      })
  void aFilterNarrowsWhatFollows(String filter, String expression, String expected) {
    Map<Expr, ValueSet> known = new HashMap<>();
    for (Expr conjunct : Exprs.conjuncts(SQL.expression("t", filter))) {
      narrow(conjunct, ValueSet.of(Literal.TRUE), known);
    }

    assertThat(values(SQL.expression("t", expression), known)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "100 // i              | i = 0",
        "i % j                 | j = 0 AND i IS NOT NULL; i = -2147483648 AND j = -1",
        "i + 1                 | i > 2147483646",
        "i * j                 | i * j < -2147483648 OR i * j > 2147483647",
        "sqrt(x)               | x < 0",
        "ln(x)                 | x <= 0",
        "asin(x)               | x < -1 OR x > 1 AND NOT isnan(x)",
        "pow(x, 0.5)           | x < 0",
        "CAST(x AS TINYINT)    | x < -128 OR x >= 128",
        "CAST(p AS TINYINT)    | p < -128.49 OR p > 127.49",
        "error(s)              | s IS NOT NULL",
        "i / 2                 | ''",
        "p + p                 | ''",
      })
  void conditionsArePlain(String expression, String expected) {
    Expr expr = SQL.expression("t", expression);
    Rule rule = Catalogue.rule(expr);
    List<ValueSet> operands = Lists.map(expr.operands(), operand -> values(operand, Map.of()));
    List<Fault> possible =
        Lists.filter(rule.faults(), fault -> Catalogue.isPossible(rule, fault, operands));

    assertThat(
            String.join(
                "; ", Lists.map(possible, fault -> fault.condition().orElseThrow().toString())))
        .isEqualTo(expected);
  }

  @Test
  void aLongListOfNeighboursIsOneRange() {
    Column column = new Column("i", Type.INTEGER);
    List<Expr> operands = new ArrayList<>(List.of(column));
    IntStream.rangeClosed(1, 10_000).forEach(item -> operands.add(Literal.of(Type.INTEGER, item)));
    Expr in = Call.of("in", Type.BOOLEAN, operands);
    Map<Expr, ValueSet> known = new HashMap<>();
    narrow(in, ValueSet.of(Literal.TRUE), known);
    Symbolic encoded =
        new SymbolicRow(new Formula(), 0, unused -> ValueSet.any(Type.INTEGER)).encoder.value(in);

    assertThat(known.get(column)).isEqualTo(ValueSet.of(Type.INTEGER, Range.of(1, 10_000)));
    assertThat(encoded.value().arguments()).hasSize(2);
  }

  private static ValueSet values(Expr expr, Map<Expr, ValueSet> known) {
    if (expr instanceof Column) {
      return known.getOrDefault(expr, ValueSet.any(expr.type()));
    }
    return expr instanceof Literal
        ? ValueSet.of((Literal) expr)
        : Catalogue.transfer(expr, Lists.map(expr.operands(), operand -> values(operand, known)));
  }

  private static void narrow(Expr expr, ValueSet result, Map<Expr, ValueSet> known) {
    if (expr instanceof Column) {
      known.merge(expr, result, ValueSet::intersect);
    } else if (!(expr instanceof Literal)) {
      List<ValueSet> refined =
          Catalogue.refine(
              expr, result, Lists.map(expr.operands(), operand -> values(operand, known)));
      for (int i = 0; i < refined.size(); i++) {
        narrow(expr.operands().get(i), refined.get(i), known);
      }
    }
  }
}
