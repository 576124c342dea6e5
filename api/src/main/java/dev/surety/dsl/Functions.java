package dev.surety.dsl;

import dev.surety.sql.bind.Syntax;
import dev.surety.sql.bind.Syntaxes;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * Columns, constants and functions, to be imported statically. Each function is DuckDB's of the
 * same name, and {@link #call} and {@link #aggregate} reach those that have no method here.
 *
 * <p>An argument of the type {@code Object} is an expression, or else a constant as {@link #lit}
 * makes it.
 */
public final class Functions {
  private Functions() {}

  /** The column of this name, in any letter case. A dot or a quote is part of the name. */
  public static Expression col(String name) {
    return column(List.of(Arguments.name(name)));
  }

  /** A column of the frame that is called {@code frame}: see {@link Frame#as}. */
  public static Expression col(String frame, String name) {
    return column(List.of(Arguments.name(frame), Arguments.name(name)));
  }

  static Expression column(List<String> path) {
    return new Expression(Site.here(), Syntaxes.column(path), "");
  }

  /**
   * A constant: null, a Boolean, a number, a String, or a date, timestamp, Period or Duration of
   * {@code java.time}. As in SQL, integers and text take the type that their place asks for. A
   * {@code double} is a DOUBLE, so use {@link #decimal} for what SQL writes as {@code 0.05}.
   */
  public static Expression lit(@Nullable Object value) {
    return Expression.of(() -> Arguments.value(value));
  }

  /** An exact number, such as {@code "0.05"}. */
  public static Expression decimal(String digits) {
    try {
      return lit(new BigDecimal(digits));
    } catch (NumberFormatException e) {
      throw Site.mistake(digits + " is not a number", null);
    }
  }

  /** A day, such as {@code "2022-06-30"}. */
  public static Expression date(String day) {
    try {
      return lit(LocalDate.parse(day));
    } catch (DateTimeParseException e) {
      throw Site.mistake(day + " is not a date", "write it as 2022-06-30");
    }
  }

  /** The value that the transform gives to the parameter of this name. */
  public static Expression param(String name) {
    return Expression.of(() -> Syntaxes.parameter(Arguments.name(name)));
  }

  /** Starts a CASE. It guards its results: each is computed only where its condition is met. */
  public static Case when(Expression condition, @Nullable Object result) {
    return Case.of(List.of(), condition, result);
  }

  /** The opposite condition; NULL if this one is. */
  public static Expression not(Expression condition) {
    return condition.not();
  }

  /** Whether all of the conditions are true; true if there are none. */
  public static Expression allOf(List<Expression> conditions) {
    return combine(conditions, true, Syntaxes::and);
  }

  /** Whether any of the conditions is true; false if there are none. */
  public static Expression anyOf(List<Expression> conditions) {
    return combine(conditions, false, Syntaxes::or);
  }

  private static Expression combine(
      List<Expression> conditions, boolean ofNone, Function<List<Syntax>, Syntax> operator) {
    if (conditions.size() < 2) {
      return conditions.isEmpty() ? lit(ofNone) : conditions.get(0);
    }
    return Expression.of(() -> operator.apply(Arguments.values(conditions)));
  }

  /** The first value that is not NULL. */
  public static Expression coalesce(Expression value, @Nullable Object... others) {
    return call("coalesce", Arguments.all(value, others).toArray());
  }

  /** NULL if the two are equal, and otherwise the first. It guards a divisor against zero. */
  public static Expression nullIf(Expression value, Object other) {
    return call("nullif", value, other);
  }

  /** The value in a frame of one column; NULL if it has no row, and a fault if it has two. */
  public static Expression scalar(Frame query) {
    return Expression.of(() -> Syntaxes.scalar(query.relation()));
  }

  /** Whether a frame has a row. It may read the current row by {@link Frame#outer}. */
  public static Expression exists(Frame query) {
    return Expression.of(() -> Syntaxes.exists(query.relation()));
  }

  /** Any scalar function, by its name in DuckDB. */
  public static Expression call(String function, @Nullable Object... arguments) {
    return Expression.of(() -> Arguments.call(function, arguments).plain());
  }

  /** Any aggregate function, by its name in DuckDB. */
  public static Aggregate aggregate(String function, @Nullable Object... arguments) {
    return Aggregate.calling(() -> Arguments.call(function, arguments));
  }

  /** The least of the values that are not NULL. */
  public static Expression least(Expression value, Object... others) {
    return call("least", Arguments.all(value, others).toArray());
  }

  /** The greatest of the values that are not NULL. */
  public static Expression greatest(Expression value, Object... others) {
    return call("greatest", Arguments.all(value, others).toArray());
  }

  /** The value without its sign. */
  public static Expression abs(Expression value) {
    return call("abs", value);
  }

  /** The value, rounded down. */
  public static Expression floor(Expression value) {
    return call("floor", value);
  }

  /** The value, rounded up. */
  public static Expression ceil(Expression value) {
    return call("ceil", value);
  }

  /** The value, rounded to a number of digits after the point. */
  public static Expression round(Expression value, int digits) {
    return call("round", value, digits);
  }

  /** The square root. */
  public static Expression sqrt(Expression value) {
    return call("sqrt", value);
  }

  /** The natural logarithm. */
  public static Expression ln(Expression value) {
    return call("ln", value);
  }

  /** The base to a power, as a DOUBLE. */
  public static Expression power(Expression base, Object exponent) {
    return call("power", base, exponent);
  }

  /** The number of characters. */
  public static Expression length(Expression text) {
    return call("length", text);
  }

  /** The text in lower case. */
  public static Expression lower(Expression text) {
    return call("lower", text);
  }

  /** The text in upper case. */
  public static Expression upper(Expression text) {
    return call("upper", text);
  }

  /** The text without spaces at its ends. */
  public static Expression trim(Expression text) {
    return call("trim", text);
  }

  /** Up to {@code length} characters, from {@code start}, which counts from 1. */
  public static Expression substring(Expression text, Object start, Object length) {
    return call("substring", text, start, length);
  }

  /** The text with each occurrence of a part replaced. */
  public static Expression replace(Expression text, Object part, Object replacement) {
    return call("replace", text, part, replacement);
  }

  /** Whether some part of the text matches a regular expression. */
  public static Expression regexpMatches(Expression text, Object pattern) {
    return call("regexp_matches", text, pattern);
  }

  /** The year of a date or a timestamp. */
  public static Expression year(Expression time) {
    return call("year", time);
  }

  /** The month, from 1 to 12. */
  public static Expression month(Expression time) {
    return call("month", time);
  }

  /** The day of the month. */
  public static Expression day(Expression time) {
    return call("day", time);
  }

  /** The start of the unit, such as {@code "month"}, that a time lies in. */
  public static Expression dateTrunc(String unit, Expression time) {
    return call("date_trunc", unit, time);
  }

  /** The number of boundaries of a unit, such as {@code "day"}, between two times. */
  public static Expression dateDiff(String unit, Object start, Object end) {
    return call("date_diff", unit, start, end);
  }

  /** The number of rows. */
  public static Aggregate count() {
    return aggregate("count");
  }

  /** The number of values that are not NULL. */
  public static Aggregate count(Expression value) {
    return aggregate("count", value);
  }

  /** As {@link #count(Expression)}, of the column of this name. */
  public static Aggregate count(String column) {
    return count(col(column));
  }

  /** The sum; NULL if there is no value. */
  public static Aggregate sum(Expression value) {
    return aggregate("sum", value);
  }

  /** As {@link #sum(Expression)}, of the column of this name. */
  public static Aggregate sum(String column) {
    return sum(col(column));
  }

  /** The mean; NULL if there is no value. */
  public static Aggregate avg(Expression value) {
    return aggregate("avg", value);
  }

  /** As {@link #avg(Expression)}, of the column of this name. */
  public static Aggregate avg(String column) {
    return avg(col(column));
  }

  /** The least value. */
  public static Aggregate min(Expression value) {
    return aggregate("min", value);
  }

  /** As {@link #min(Expression)}, of the column of this name. */
  public static Aggregate min(String column) {
    return min(col(column));
  }

  /** The greatest value. */
  public static Aggregate max(Expression value) {
    return aggregate("max", value);
  }

  /** As {@link #max(Expression)}, of the column of this name. */
  public static Aggregate max(String column) {
    return max(col(column));
  }

  /** The texts, joined. Give it an order by {@link Aggregate#orderBy}. */
  public static Aggregate stringAgg(Expression text, String separator) {
    return aggregate("string_agg", text, separator);
  }

  /** In a rollup or a cube, a bit for each key: 1 where the row is a total over that key. */
  public static Expression grouping(Expression key, Expression... more) {
    return Expression.of(() -> Syntaxes.grouping(Arguments.values(Arguments.all(key, more))));
  }

  /** The place of the row in its partition, from 1. */
  public static WindowFunction rowNumber() {
    return windowFunction("row_number");
  }

  /** One more than the number of rows that come before it and its ties. */
  public static WindowFunction rank() {
    return windowFunction("rank");
  }

  /** As {@link #rank}, with no gaps after ties. */
  public static WindowFunction denseRank() {
    return windowFunction("dense_rank");
  }

  /** The value in the row before; NULL in the first row. */
  public static WindowFunction lag(Expression value) {
    return windowFunction("lag", value);
  }

  /** The value some rows before, or {@code otherwise} if there is no such row. */
  public static WindowFunction lag(Expression value, long rows, @Nullable Object otherwise) {
    return windowFunction("lag", value, rows, otherwise);
  }

  /** The value in the next row; NULL in the last row. */
  public static WindowFunction lead(Expression value) {
    return windowFunction("lead", value);
  }

  /** The value some rows ahead, or {@code otherwise} if there is no such row. */
  public static WindowFunction lead(Expression value, long rows, @Nullable Object otherwise) {
    return windowFunction("lead", value, rows, otherwise);
  }

  /** The value in the first row of the frame. */
  public static WindowFunction firstValue(Expression value) {
    return windowFunction("first_value", value);
  }

  /** The value in the last row of the frame. */
  public static WindowFunction lastValue(Expression value) {
    return windowFunction("last_value", value);
  }

  /** Any function that needs a window, such as {@code ntile}, by its name in DuckDB. */
  public static WindowFunction windowFunction(String function, @Nullable Object... arguments) {
    return Site.run(site -> new WindowFunction(Arguments.call(function, arguments), false));
  }
}
