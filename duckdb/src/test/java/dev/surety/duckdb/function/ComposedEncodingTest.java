package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.smt.Answer;
import dev.surety.core.smt.Arithmetic;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The axioms that relate one operation to another admit what DuckDB computes. */
class ComposedEncodingTest {
  private static final Sql SQL =
      Sql.tables(
          "t(i INTEGER, j INTEGER, m BIGINT, n BIGINT, x DOUBLE, y DOUBLE, f FLOAT, g FLOAT, p DECIMAL(18,2), q DECIMAL(38,2))");
  private static final int ROWS_PER_FORMULA = 3;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "floor(m / n) + ceil(m / n)",
        "floor(i / 10) * 10 = i",
        "100.0 * i / j = 100",
        "CAST(m AS DOUBLE) * n + m - 1",
        "floor(CAST(i AS FLOAT) / CAST(j AS FLOAT))",
        "coalesce(floor(x), 0) * ceil(y)",
        "abs(x - y) - abs(y - x)",
        "(x + y) / 2 BETWEEN least(x, y) AND greatest(x, y)",
        "(f + g) / 2 >= f",
        "CAST(x AS FLOAT) * f < 0.5",
        "sqrt(x * x + y * y) >= abs(x)",
        "round(x, 2) <= round(y, 2)",
        "CAST(p AS DOUBLE) <= CAST(q AS DOUBLE)",
        "CAST(p / 3 AS DECIMAL(18,2)) - p",
        "CAST(i AS BIGINT) * j // j + i % j",
        "CASE WHEN x > 1 THEN ln(x) / x ELSE pow(x, 2) END"
      })
  void admitsTheTrueValue(String text) {
    Expr expr = SQL.expression("t", text);
    List<Column> columns = List.copyOf(Plans.columnsOf(expr));
    Random random = new Random(text.hashCode() + Conformance.EFFORT);
    List<Trial> all =
        Trials.run(
            expr, columns, new Samples(random, Map.of()).tuples(columns, expr.type(), false));
    RandomSets sets =
        new RandomSets(
            random, Lists.filter(all, trial -> trial.result != null && !trial.value().isNull()));

    for (int round = 0; round < 4 * Conformance.EFFORT; round++) {
      Formula formula = new Formula();
      List<Trial> trials = sets.neighbours(ROWS_PER_FORMULA);
      List<Term> observed = new ArrayList<>();
      for (Trial trial : trials) {
        List<ValueSet> hints = sets.operandsAround(round % 4 == 3 ? sets.trial() : trial);
        SymbolicRow row =
            new SymbolicRow(formula, observed.size(), column -> hints.get(columns.indexOf(column)));
        observed.addAll(
            Lists.zip(
                columns,
                trial.operands,
                (column, value) -> row.column(column).sameAs(TypeTerms.constant(formula, value))));
        observed.add(
            row.encoder
                .raises(expr)
                .or(row.encoder.value(expr).sameAs(TypeTerms.constant(formula, trial.value()))));
      }

      Answer answer =
          SymbolicRow.SOLVER.solve(
              formula.query(Term.all(observed), Arithmetic.NONLINEAR, List.of()));
      assertThat(answer.isUnsatisfiable()).as("the axioms deny %s", trials).isFalse();
    }
  }
}
