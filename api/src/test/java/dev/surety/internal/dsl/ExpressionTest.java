package dev.surety.internal.dsl;

import static dev.surety.dsl.Functions.abs;
import static dev.surety.dsl.Functions.allOf;
import static dev.surety.dsl.Functions.anyOf;
import static dev.surety.dsl.Functions.call;
import static dev.surety.dsl.Functions.ceil;
import static dev.surety.dsl.Functions.coalesce;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.count;
import static dev.surety.dsl.Functions.date;
import static dev.surety.dsl.Functions.dateDiff;
import static dev.surety.dsl.Functions.dateTrunc;
import static dev.surety.dsl.Functions.day;
import static dev.surety.dsl.Functions.decimal;
import static dev.surety.dsl.Functions.denseRank;
import static dev.surety.dsl.Functions.firstValue;
import static dev.surety.dsl.Functions.floor;
import static dev.surety.dsl.Functions.greatest;
import static dev.surety.dsl.Functions.lag;
import static dev.surety.dsl.Functions.lastValue;
import static dev.surety.dsl.Functions.lead;
import static dev.surety.dsl.Functions.least;
import static dev.surety.dsl.Functions.length;
import static dev.surety.dsl.Functions.lit;
import static dev.surety.dsl.Functions.ln;
import static dev.surety.dsl.Functions.lower;
import static dev.surety.dsl.Functions.month;
import static dev.surety.dsl.Functions.not;
import static dev.surety.dsl.Functions.nullIf;
import static dev.surety.dsl.Functions.power;
import static dev.surety.dsl.Functions.rank;
import static dev.surety.dsl.Functions.regexpMatches;
import static dev.surety.dsl.Functions.replace;
import static dev.surety.dsl.Functions.round;
import static dev.surety.dsl.Functions.rowNumber;
import static dev.surety.dsl.Functions.sqrt;
import static dev.surety.dsl.Functions.stringAgg;
import static dev.surety.dsl.Functions.substring;
import static dev.surety.dsl.Functions.sum;
import static dev.surety.dsl.Functions.trim;
import static dev.surety.dsl.Functions.upper;
import static dev.surety.dsl.Functions.when;
import static dev.surety.dsl.Functions.windowFunction;
import static dev.surety.dsl.Functions.year;
import static dev.surety.dsl.Window.allRows;
import static dev.surety.dsl.Window.currentRow;
import static dev.surety.dsl.Window.following;
import static dev.surety.dsl.Window.partitionBy;
import static dev.surety.dsl.Window.preceding;
import static dev.surety.dsl.Window.unboundedFollowing;
import static dev.surety.dsl.Window.unboundedPreceding;
import static dev.surety.internal.dsl.Tables.T;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.dsl.Expression;
import dev.surety.dsl.Window;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each expression has the type and the values of its SQL, and prints as SQL that has them too. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExpressionTest {
  private static final Expression ID = col("id");
  private static final Expression K = col("k");
  private static final Expression N = col("n");
  private static final Expression P = col("p");
  private static final Expression X = col("x");
  private static final Expression S = col("s");
  private static final Expression D = col("d");

  private final Tables tables = new Tables();

  ExpressionTest() throws SQLException {}

  @AfterAll
  void close() throws SQLException {
    tables.close();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"operators", "tests", "constants", "functions", "windows"})
  void meansWhatItsSqlDoes(String sql, Expression value) throws SQLException {
    List<String> expected = tables.run("SELECT id, " + sql + " AS v FROM t ORDER BY id");

    assertThat(tables.run(T.select(ID, value.as("v")).orderBy("id"))).isEqualTo(expected);
    assertThat(tables.run("SELECT id, " + value + " AS v FROM t ORDER BY id")).isEqualTo(expected);
  }

  static Stream<Arguments> operators() {
    return Stream.of(
        arguments("(n + 1) * p", N.plus(1).times(P)),
        arguments("n - (k - -1)", N.minus(K.minus(-1))),
        arguments("n / (k * 2)", N.dividedBy(K.times(2))),
        arguments("- (- n)", N.negate().negate()),
        arguments("3 * (n // 2)", lit(3).times(N.truncDiv(2))),
        arguments("n % 2", N.truncMod(2)),
        arguments("floor(n / 2)::BIGINT", N.floorDiv(2)),
        arguments("floor(n / -2)::BIGINT", N.floorDiv(-2)),
        arguments("(n - 3 * floor(n / 3))::BIGINT", N.floorMod(3)),
        arguments("(n + 4 * floor(n / -4))::BIGINT", N.floorMod(-4)),
        arguments("s || (id + 1)", S.concat(ID.plus(1))),
        arguments("d + 1", D.plus(1)),
        arguments("x::DECIMAL(5,1)", X.cast("numeric(5, 1)")),
        arguments("TRY_CAST(s AS INTEGER)", S.tryCast("INT")),
        arguments(
            "[id]::VARCHAR[]::VARCHAR", call("list_value", ID).cast("VARCHAR[]").cast("TEXT")),
        arguments(
            "CASE WHEN k = 1 THEN p WHEN k = 2 THEN 0 END", when(K.eq(1), P).when(K.eq(2), 0)),
        arguments("CASE WHEN k = 1 THEN NULL ELSE s END", when(K.eq(1), null).otherwise(S)));
  }

  static Stream<Arguments> tests() {
    return Stream.of(
        arguments("(n < 7) = (k <= 1)", N.lt(7).eq(K.le(1))),
        arguments("(n > 7) <> (k >= 2)", N.gt(7).ne(K.ge(2))),
        arguments("d < '2022-02-16'", D.lt("2022-02-16")),
        arguments("k IS DISTINCT FROM 1", K.isDistinctFrom(1)),
        arguments("k IS NOT DISTINCT FROM NULL", K.isNotDistinctFrom(null)),
        arguments("p BETWEEN 1 AND 2.5", P.between(1, decimal("2.5"))),
        arguments("(k = 1) IS NULL", K.eq(1).isNull()),
        arguments("NOT (k IS NOT NULL AND n > 0)", not(K.isNotNull().and(N.gt(0)))),
        arguments("(k = 2 OR k = 3) AND n > 0", K.eq(2).or(K.eq(3)).and(N.gt(0))),
        arguments(
            "k = 2 OR (k = 1 AND n > 0)",
            anyOf(List.of(K.eq(2), allOf(List.of(K.eq(1), N.gt(0)))))),
        arguments("true", allOf(List.of())),
        arguments("false", anyOf(List.of())),
        arguments("k IN (1, NULL)", K.in(1, (Object) null)),
        arguments("k NOT IN (1, id)", K.notIn(1, ID)),
        arguments("s NOT IN ('ab')", S.notIn(Set.of("ab"))),
        arguments("false", K.in(List.of())),
        arguments("s LIKE 'a%'", S.like("a%")),
        arguments("s NOT LIKE 'a%'", S.notLike("a%")),
        arguments("s ILIKE 'a%'", S.ilike("a%")),
        arguments(
            "s LIKE 'a%' OR s = 'b%' OR s = 'Abc'",
            S.startsWith("a").or(S.contains("%")).or(S.endsWith("c"))));
  }

  static Stream<Arguments> constants() {
    return Stream.of(
        arguments("NULL", lit(null)),
        arguments("5", lit(5L)),
        arguments("-2147483648", lit(Integer.MIN_VALUE)),
        arguments("-9223372036854775808", lit(Long.MIN_VALUE)),
        arguments("18446744073709551616", lit(BigInteger.TWO.pow(64))),
        arguments("-0.05", decimal("-0.05")),
        arguments("100.00", lit(new BigDecimal("100.00"))),
        arguments("1200::DECIMAL(4,0)", decimal("1.2e3")),
        arguments("0.05e0", lit(0.05)),
        arguments("1e300", lit(1e300)),
        arguments("'-0.0'::DOUBLE", lit(-0.0)),
        arguments("'nan'::DOUBLE", lit(Double.NaN)),
        arguments("0.1::FLOAT", lit(0.1f)),
        arguments("'''); DROP TABLE t; --'", lit("'); DROP TABLE t; --")),
        arguments("'a' || chr(0)", lit("a\0")),
        arguments("DATE '2022-06-30'", date("2022-06-30")),
        arguments(
            "TIMESTAMP '1969-12-31 23:59:59.999999'",
            lit(LocalDateTime.parse("1969-12-31T23:59:59.999999999"))),
        arguments(
            "TIMESTAMPTZ '2022-06-30 12:00:00+00'", lit(Instant.parse("2022-06-30T12:00:00Z"))),
        arguments("d + INTERVAL '1 year 1 month 2 days'", D.plus(Period.of(1, 1, 2))),
        arguments("d - INTERVAL 90 MINUTE", D.minus(Duration.ofMinutes(90))));
  }

  static Stream<Arguments> functions() {
    return Stream.of(
        arguments("coalesce(p, n, 0)", coalesce(P, N, 0)),
        arguments("nullif(k, 1)", nullIf(K, 1)),
        arguments("least(n, k) + greatest(n, 0)", least(N, K).plus(greatest(N, 0))),
        arguments("floor(p) + ceil(p) * round(p, 1)", floor(P).plus(ceil(P).times(round(P, 1)))),
        arguments(
            "sqrt(abs(x)) + ln(id) * power(id, 2)", sqrt(abs(X)).plus(ln(ID).times(power(ID, 2)))),
        arguments(
            "lower(s) || upper(s) || length(trim(s))",
            lower(S).concat(upper(S)).concat(length(trim(S)))),
        arguments("replace(substring(s, 2, 3), 'b', 'B')", replace(substring(S, 2, 3), "b", "B")),
        arguments("regexp_matches(s, '^.b')", regexpMatches(S, "^.b")),
        arguments("year(d) + month(d) * day(d)", year(D).plus(month(D).times(day(D)))),
        arguments("date_trunc('month', d)", dateTrunc("month", D)),
        arguments(
            "date_diff('day', d, DATE '2022-06-30')",
            dateDiff("day", D, LocalDate.of(2022, 6, 30))),
        arguments("left(s, 1)", call("LEFT", S, 1)),
        arguments("split_part(s, 'b', 1)", call("split_part", S, "b", 1)),
        arguments("days_in_month(d)", call("days_in_month", D)));
  }

  static Stream<Arguments> windows() {
    Window byId = allRows().orderBy("id");
    Window byK = allRows().orderBy("k");
    return Stream.of(
        arguments("count(*) OVER ()", count().over(allRows())),
        arguments("sum(n) OVER (PARTITION BY k)", sum(N).over(partitionBy("k"))),
        arguments("sum(n) OVER (ORDER BY k)", sum(N).over(byK)),
        arguments(
            "count(DISTINCT n) FILTER (id > 1) OVER (PARTITION BY id % 2)",
            count(N).distinct().filter(ID.gt(1)).over(partitionBy(ID.truncMod(2)))),
        arguments(
            "string_agg(s, '' ORDER BY id DESC) OVER ()",
            stringAgg(S, "").orderBy(ID.desc()).over(allRows())),
        arguments(
            "row_number() OVER (PARTITION BY k ORDER BY id DESC)",
            rowNumber().over(partitionBy("k").orderBy(ID.desc()))),
        arguments("rank() OVER (ORDER BY k)", rank().over(byK)),
        arguments("dense_rank() OVER (ORDER BY k)", denseRank().over(byK)),
        arguments("ntile(2) OVER (ORDER BY id)", windowFunction("ntile", 2).over(byId)),
        arguments("lag(n) OVER (ORDER BY id)", lag(N).over(byId)),
        arguments("lag(p, 2, 0) OVER (ORDER BY id)", lag(P, 2, 0).over(byId)),
        arguments("lead(n IGNORE NULLS) OVER (ORDER BY id)", lead(N).ignoreNulls().over(byId)),
        arguments("lead(s, 2, NULL) OVER (ORDER BY id)", lead(S, 2, null).over(byId)),
        arguments(
            "first_value(n) OVER (ORDER BY id ROWS 2 PRECEDING)",
            firstValue(N).over(byId.rows(preceding(2), currentRow()))),
        arguments(
            "last_value(n) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING)",
            lastValue(N).over(byId.rows(unboundedPreceding(), following(1)))),
        arguments(
            "sum(n) OVER (ORDER BY k GROUPS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)",
            sum(N).over(byK.groups(following(1), unboundedFollowing()))),
        arguments(
            "sum(n) OVER (ORDER BY d RANGE INTERVAL 15 DAY PRECEDING)",
            sum(N).over(allRows().orderBy("d").range(preceding(Period.ofDays(15)), currentRow()))));
  }
}
