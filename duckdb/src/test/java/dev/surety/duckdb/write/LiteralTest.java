package dev.surety.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Values;
import dev.surety.sql.write.SqlWriter;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A written constant has exactly its type and value. */
class LiteralTest {
  private static final Database DATABASE = new Database("SELECT 1");

  private static final List<Type> EXACT =
      List.of(
          Type.TINYINT,
          Type.SMALLINT,
          Type.INTEGER,
          Type.BIGINT,
          Type.HUGEINT,
          Type.UTINYINT,
          Type.USMALLINT,
          Type.UINTEGER,
          Type.UBIGINT,
          Type.UHUGEINT,
          Type.decimal(1, 0),
          Type.decimal(2, 2),
          Type.decimal(3, 2),
          Type.decimal(15, 2),
          Type.decimal(38, 0),
          Type.decimal(38, 1),
          Type.decimal(38, 38));

  @AfterAll
  static void close() throws SQLException {
    DATABASE.close();
  }

  static Stream<Literal> exactNumbers() {
    return EXACT.stream()
        .flatMap(
            type ->
                Stream.of(type.min(), BigDecimal.ZERO, type.max().ulp(), type.max())
                    .map(number -> Literal.of(type, number)));
  }

  @ParameterizedTest
  @MethodSource("exactNumbers")
  void exactNumber(Literal literal) throws SQLException {
    Database.Result result = evaluate(literal);
    assertThat(result.types()).containsExactly(literal.type().sql());
    assertThat(new BigDecimal(result.rows().get(0))).isEqualByComparingTo(literal.number());
    Expr same = Exprs.compare("=", Call.of("coalesce", literal.type(), literal), literal);
    assertThat(evaluate(same).rows()).containsExactly("true");
  }

  static Stream<Arguments> otherValues() {
    return Stream.of(
        arguments(new Literal(Type.DOUBLE, -0.0), "-0.0"),
        arguments(new Literal(Type.DOUBLE, Double.NaN), "nan"),
        arguments(new Literal(Type.DOUBLE, Double.NEGATIVE_INFINITY), "-inf"),
        arguments(new Literal(Type.DOUBLE, Double.MIN_VALUE), "5e-324"),
        arguments(new Literal(Type.DOUBLE, Double.MAX_VALUE), "1.7976931348623157e+308"),
        arguments(new Literal(Type.DOUBLE, -1.5), "-1.5"),
        arguments(new Literal(Type.DOUBLE, -1e-300), "-1e-300"),
        arguments(new Literal(Type.DOUBLE, 0.1 + 0.2), "0.30000000000000004"),
        arguments(new Literal(Type.FLOAT, (double) 0.1f), "0.1"),
        arguments(new Literal(Type.FLOAT, (double) Float.MAX_VALUE), "3.4028235e+38"),
        arguments(Literal.of(""), ""),
        arguments(
            Literal.of("'); DROP TABLE t; -- \\ \"\n  😀"), "'); DROP TABLE t; -- \\ \"\n  😀"),
        arguments(Literal.of("\0a\0\0'"), "\0a\0\0'"),
        arguments(Literal.of(Type.DATE, -719_528), "0001-01-01 (BC)"),
        arguments(Literal.of(Type.DATE, Type.DATE.max()), "infinity"),
        arguments(Literal.of(Type.DATE, Integer.MAX_VALUE - 1), "5881580-07-10"),
        arguments(Literal.of(Type.TIMESTAMP, -1), "1969-12-31 23:59:59.999999"),
        arguments(Literal.of(Type.TIMESTAMPTZ, 0), "1970-01-01 00:00:00+00"),
        arguments(Literal.of(Type.timestampTz("Asia/Tokyo"), 0), "1970-01-01 09:00:00+09"),
        arguments(interval(-1, 30, 1), "-1 month 30 days 00:00:00.000001"),
        arguments(interval(0, 0, Long.MIN_VALUE), "-2562047788:00:54.775808"),
        arguments(Literal.nullOf(Type.decimal(5, 1)), "null"),
        arguments(Literal.nullOf(Type.named("STRUCT(\"a b\" INTEGER[])")), "null"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("otherValues")
  void otherValue(Literal literal, String text) throws SQLException {
    assertThat(evaluate(literal).types()).containsExactly(literal.type().sql());
    assertThat(evaluate(Cast.to(Type.VARCHAR, literal)).rows()).containsExactly(text);
  }

  @Test
  void integerIsNotNarrowedByItsNeighbour() throws SQLException {
    Column tiny = new Column("it's \"tiny\"", Type.TINYINT);
    Expr sum = Call.of("+", Type.INTEGER, tiny, Literal.of(Type.INTEGER, 1));
    String sql = SqlWriter.duckDb().expression(sum, Column::name).sql();
    Database.Result result =
        DATABASE.run("SELECT " + sql + " AS x FROM (SELECT 127::TINYINT AS \"it's \"\"tiny\"\"\")");
    assertThat(result.types()).containsExactly("INTEGER");
    assertThat(result.rows()).containsExactly("128");
  }

  private static Literal interval(int months, int days, long micros) {
    return new Literal(Type.INTERVAL, new Interval(months, days, micros));
  }

  private static Database.Result evaluate(Expr expr) throws SQLException {
    Project plan = new Project(Values.oneRow(), List.of(Assignment.named("x", expr)));
    return DATABASE.run(SqlWriter.duckDb().query(plan));
  }
}
