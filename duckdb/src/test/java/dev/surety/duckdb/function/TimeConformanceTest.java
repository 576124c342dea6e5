package dev.surety.duckdb.function;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeConformanceTest {
  private static final long DAY = 86_400_000_000L;
  private static final Type ZONED = Type.timestampTz("Pacific/Apia");
  private static final Sql SQL =
      Sql.tables(
          "t(d DATE, e DATE, t TIMESTAMP, u TIMESTAMP, z TIMESTAMPTZ, y TIMESTAMPTZ, v INTERVAL, w INTERVAL,"
              + " i INTEGER, n BIGINT, x DOUBLE, s VARCHAR)");

  /** BC, the edges of the ordinary times and of the types, and the ends of months. */
  private static final List<Long> DAYS =
      List.of(
          -719_163L,
          -719_529L,
          -723_000L,
          -141_430L,
          2_932_897L,
          10_000_000L,
          -10_000_000L,
          50_000_000L,
          -50_000_000L,
          106_751_990L,
          -106_751_990L,
          19_387L,
          19_416L,
          19_782L,
          19_812L,
          -25_508L,
          15_338L);

  private static final List<String> UNITS =
      List.of(
          "millennium",
          "century",
          "decade",
          "year",
          "quarter",
          "month",
          "week",
          "day",
          "hour",
          "minute",
          "second",
          "millisecond",
          "microsecond");
  private static final List<String> OTHER_FIELDS =
      List.of("era", "isoyear", "yearweek", "dayofyear", "dayofweek", "isodow");

  /** In each, @ is a time and # another of the same type. */
  private static final List<String> OF_ANY_TIME =
      List.of(
          "@ - #",
          "@ + INTERVAL 1 MONTH",
          "@ - INTERVAL 13 MONTH",
          "@ + INTERVAL 30 DAY",
          "@ - INTERVAL 90 MINUTE",
          "@ - INTERVAL '1 month 2 days 3 hours'",
          "@ + INTERVAL '1 day -1 hour'",
          "@ + v",
          "last_day(@)",
          "isinf(@)",
          "epoch(@)",
          "epoch_ms(@)",
          "epoch_us(@)",
          "epoch_ns(@)",
          "dayname(@)",
          "monthname(@)",
          "age(@, #)",
          "julian(@)",
          "nanosecond(@)",
          "time_bucket(INTERVAL 15 MINUTE, @)",
          "time_bucket(INTERVAL 2 WEEK, @)",
          "time_bucket(INTERVAL 5 MONTH, @)",
          "CAST(@ AS DATE)",
          "CAST(@ AS TIMESTAMP)",
          "TRY_CAST(@ AS TIMESTAMP)",
          "CAST(@ AS TIMESTAMPTZ)",
          "TRY_CAST(@ AS DATE)",
          "CAST(@ AS VARCHAR)",
          "strftime(@, '%Y%m%d')",
          "strftime(@, '%G-W%V-%u %j %H:%M:%S')",
          "strftime(@, '%a %-d %B %y')",
          "@ AT TIME ZONE 'UTC'",
          "@ AT TIME ZONE 'Asia/Tokyo'");

  static List<String> expressions() {
    List<String> shapes = new ArrayList<>(OF_ANY_TIME);
    for (String unit : UNITS) {
      Stream.of("%s(@)", "date_trunc('%s', @)", "date_diff('%s', @, #)", "date_sub('%s', @, #)")
          .forEach(shape -> shapes.add(shape.replace("%s", unit)));
    }
    OTHER_FIELDS.forEach(field -> shapes.add("date_part('" + field + "', @)"));
    List<String> all = new ArrayList<>();
    List<String> pairs = List.of("de", "tu", "zy", "ZY");
    for (int i = 0; i < shapes.size(); i++) {
      for (int j = 0; j < pairs.size(); j++) {
        if (Conformance.EFFORT > 1 || i % pairs.size() == j) {
          all.add(
              shapes
                  .get(i)
                  .replace('@', pairs.get(j).charAt(0))
                  .replace('#', pairs.get(j).charAt(1)));
        }
      }
    }
    return all;
  }

  /** The capitals Z and Y stand for the columns in a zone that once skipped a day. */
  @ParameterizedTest
  @MethodSource("expressions")
  void conformsOnEachTypeOfTime(String text) {
    Expr expr = SQL.expression("t", text);
    if (expr instanceof Call || expr instanceof Cast) {
      check(text.matches(".*(?<![%\\w])Z\\b.*") ? zoned(expr) : expr);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "d + i",
        "i + d",
        "d - i",
        "isfinite(d)",
        "make_date(i)",
        "make_date(n, n, n)",
        "make_date(2023, n, n)",
        "make_date(n, 2, 29)",
        "make_timestamp(2024, 2, n, 23, 59, x)",
        "make_timestamp(n)",
        "epoch_ms(n)",
        "to_timestamp(x)",
        "to_years(i)",
        "to_months(n)",
        "to_weeks(i)",
        "to_days(n)",
        "to_hours(n)",
        "to_minutes(n)",
        "to_seconds(x)",
        "to_milliseconds(x)",
        "to_microseconds(n)",
        "INTERVAL 1 DAY * n",
        "n * INTERVAL 3 MONTH",
        "v * n",
        "v / n",
        "v + w",
        "-v",
        "v < w",
        "year(v)",
        "quarter(v)",
        "month(v)",
        "day(v)",
        "hour(v)",
        "second(v)",
        "epoch(v)",
        "strptime(s, '%Y-%m-%d')",
        "try_strptime(s, '%Y-%m-%d')",
        "CAST(s AS DATE)",
        "TRY_CAST(s AS TIMESTAMP)",
        "CAST(s AS TIMESTAMPTZ)",
        "CAST(s AS INTERVAL)",
        "CAST(v AS VARCHAR)"
      })
  void conforms(String text) {
    check(SQL.expression("t", text));
  }

  private static void check(Expr expr) {
    Conformance conformance = Conformance.of(expr);
    for (Type type : List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ, ZONED)) {
      conformance.with(Literal.of(type, type.min()), Literal.of(type, type.max()));
      // More than 2^31 hours between two TIMESTAMPTZs are an error that closes the database.
      boolean near = type.is(Type.Kind.TIMESTAMPTZ) && expr.toString().contains("'hour'");
      for (long day : Lists.filter(DAYS, each -> !near || Math.abs(each) <= 10_000_000)) {
        conformance.with(
            Literal.of(
                type, type.is(Type.Kind.DATE) ? day : day * DAY + day % 2 * 43_200_000_700L));
      }
    }
    LongStream.of(12, 13, 28, 29, 30, 31, 1900, 2000, 2024)
        .forEach(number -> conformance.with(Literal.of(Type.BIGINT, number)));
    Stream.of("infinity", "-infinity", "epoch", "1900-01-01", "123456-01-01", "2023-02-29", "1 day")
        .forEach(text -> conformance.with(Literal.of(text)));
    conformance
        .with(
            Literal.of(Type.DATE, Integer.MAX_VALUE - 1),
            Literal.of(Type.DATE, Integer.MIN_VALUE + 2))
        .with(
            new Literal(Type.INTERVAL, new Interval(0, 1, -1)),
            new Literal(Type.INTERVAL, new Interval(1, -1, 0)))
        .with(new Literal(Type.INTERVAL, new Interval(Integer.MAX_VALUE, Integer.MAX_VALUE, DAY)))
        .check();
  }

  private static Expr zoned(Expr expr) {
    Type type = expr.type().is(Type.Kind.TIMESTAMPTZ) ? ZONED : expr.type();
    List<Expr> operands = Lists.map(expr.operands(), TimeConformanceTest::zoned);
    if (expr instanceof Call) {
      return Call.of(((Call) expr).name(), type, operands);
    }
    if (expr instanceof Cast) {
      return new Cast(operands.get(0), type, ((Cast) expr).orNull(), false, Expr.NOWHERE);
    }
    return expr instanceof Column ? new Column(((Column) expr).name(), type) : expr;
  }
}
