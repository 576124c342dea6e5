package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.function.ExprEncoder;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Answer;
import dev.surety.core.smt.Arithmetic;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Some rules read how an operand is written, which trying each call alone does not reach. */
class CompoundEncodingTest {

  private static final Sql SQL = Sql.tables("t(a TIMESTAMP, b TIMESTAMP, n INTEGER, s VARCHAR)");
  private static final List<String> TIMES =
      List.of(
          "2024-01-31T23:30:00",
          "2024-02-29T00:00:00",
          "1969-12-31T23:59:59.999999",
          "2023-03-01T12:00:01.5",
          "0001-01-01T00:00:00");
  private static final List<Integer> COUNTS = List.of(0, 1, -1, 13, 2);
  private static final List<String> TEXTS = List.of("", ",", "a,bc", "a,,b,cde,", ",,,x");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "epoch_us(a + INTERVAL (n) MONTH)",
        "epoch_us(a - INTERVAL (n) YEAR)",
        "epoch_us(a - INTERVAL (n) WEEK)",
        "epoch_us(a + INTERVAL (n) SECOND)",
        "epoch_us(a + n * INTERVAL '1 day 2 hours')",
        "epoch_us(a - INTERVAL 2 MONTH * n)",
        "epoch_us(b + (a - b))",
        "day(a - b)",
        "hour(a - b)",
        "minute(a - b)",
        "millisecond(a - b)",
        "quarter(a - b)",
        "month(a - b)",
        "floor(epoch(a - b))::BIGINT",
        "year(age(a, b))",
        "month(age(a, b))",
        "day(age(a, b))",
        "second(age(a, b))",
        "length(split_part(s, ',', 1))",
        "length(split_part(s, ',', 3))",
        "length(split_part(s, ',,', 2))",
        "length(split_part(s, ',', n))",
        "coalesce(length(string_split(s, ',')[4]), -1)",
        "len(string_split(s, ','))",
        "len(range(n, 5))",
        "len(generate_series(a, a + INTERVAL 2 DAY, INTERVAL 1 HOUR))"
      })
  void admitsWhatDuckDbGives(String text) throws SQLException {
    Expr expr = SQL.expression("t", text);
    try (Connection connection = DuckDb.openSandbox();
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT "
                    + text
                    + " FROM (SELECT ?::TIMESTAMP a, ?::TIMESTAMP b, ?::INTEGER n, ?::VARCHAR s)")) {
      for (int i = 0; i < 2 * TIMES.size(); i++) {
        int size = TIMES.size();
        List<Literal> row =
            List.of(
                time(i % size),
                time((i + 1 + i / size) % size),
                Literal.of(Type.INTEGER, COUNTS.get((i + i / size) % size)),
                Literal.of(TEXTS.get(i % size)));
        for (int j = 0; j < row.size(); j++) {
          query.setString(j + 1, LiteralText.cell(row.get(j)));
        }
        try (ResultSet result = query.executeQuery()) {
          result.next();
          assertThat(status(expr, row, result.getLong(1)))
              .as("%s on %s", text, row)
              .isNotEqualTo(Answer.Status.UNSATISFIABLE);
        }
      }
    }
  }

  private static Literal time(int index) {
    LocalDateTime time = LocalDateTime.parse(TIMES.get(index));
    return Literal.of(
        Type.TIMESTAMP, time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.getNano() / 1_000);
  }

  private static Answer.Status status(Expr expr, List<Literal> row, long expected) {
    Formula formula = new Formula();
    ExprEncoder encoder =
        new SymbolicRow(formula, 0, column -> ValueSet.any(column.type())).encoder;
    List<Term> given =
        Lists.zip(
            SQL.table("t").columns(),
            row,
            (column, cell) -> encoder.value(column).sameAs(TypeTerms.constant(formula, cell)));
    Symbolic value = encoder.value(expr);
    Term goal =
        Term.all(
            Term.all(given),
            encoder.raises(expr).not(),
            value.isPresent(),
            value.value().eq(expected));
    return SymbolicRow.SOLVER.solve(formula.query(goal, Arithmetic.NONLINEAR, List.of())).status();
  }
}
