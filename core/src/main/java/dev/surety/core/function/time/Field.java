package dev.surety.core.function.time;

import dev.surety.core.function.Operands;
import dev.surety.core.plan.Expr;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import java.util.Locale;
import javax.annotation.Nullable;

/** A field of the calendar or clock, which is also a unit of time if it has a length. */
enum Field {
  MILLENNIUM(12_000, 0),
  CENTURY(1_200, 0),
  DECADE(120, 0),
  YEAR(12, 0),
  QUARTER(3, 0),
  MONTH(1, 0),
  WEEK(0, 7 * Times.DAY),
  DAY(0, Times.DAY),
  HOUR(0, Times.HOUR),
  MINUTE(0, Times.MINUTE),
  SECOND(0, Times.SECOND),
  MILLISECOND(0, 1_000),
  MICROSECOND(0, 1),
  ERA(0, 0),
  ISO_YEAR(0, 0),
  YEAR_WEEK(0, 0),
  DAY_OF_YEAR(0, 0),
  DAY_OF_WEEK(0, 0),
  ISO_DAY_OF_WEEK(0, 0);

  private final int months;
  private final long micros;

  Field(int months, long micros) {
    this.months = months;
    this.micros = micros;
  }

  /** The field that a function extracts, or null. */
  @Nullable
  static Field ofFunction(String name) {
    switch (name) {
      case "millennium":
        return MILLENNIUM;
      case "century":
        return CENTURY;
      case "decade":
        return DECADE;
      case "year":
        return YEAR;
      case "quarter":
        return QUARTER;
      case "month":
        return MONTH;
      case "week":
      case "weekofyear":
        return WEEK;
      case "day":
      case "dayofmonth":
        return DAY;
      case "hour":
        return HOUR;
      case "minute":
        return MINUTE;
      case "second":
        return SECOND;
      case "millisecond":
        return MILLISECOND;
      case "microsecond":
        return MICROSECOND;
      case "era":
        return ERA;
      case "isoyear":
        return ISO_YEAR;
      case "yearweek":
        return YEAR_WEEK;
      case "dayofyear":
        return DAY_OF_YEAR;
      case "dayofweek":
      case "weekday":
        return DAY_OF_WEEK;
      case "isodow":
        return ISO_DAY_OF_WEEK;
      default:
        return null;
    }
  }

  /** The field that a text literal names, as in {@code date_part('dow', d)}; or null. */
  @Nullable
  static Field named(Expr specifier) {
    String text = Operands.text(specifier);
    if (text == null || !text.chars().allMatch(c -> c < 128)) {
      return null;
    }
    String name = text.toLowerCase(Locale.ROOT);
    switch (name) {
      case "millennia":
      case "millenniums":
      case "millenium":
      case "mil":
      case "mils":
        return MILLENNIUM;
      case "centuries":
      case "cent":
      case "c":
        return CENTURY;
      case "decades":
      case "dec":
      case "decs":
        return DECADE;
      case "years":
      case "yr":
      case "yrs":
      case "y":
        return YEAR;
      case "quarters":
        return QUARTER;
      case "months":
      case "mon":
      case "mons":
        return MONTH;
      case "weeks":
      case "w":
        return WEEK;
      case "days":
      case "d":
        return DAY;
      case "hours":
      case "hr":
      case "hrs":
      case "h":
        return HOUR;
      case "minutes":
      case "min":
      case "mins":
      case "m":
        return MINUTE;
      case "seconds":
      case "sec":
      case "secs":
      case "s":
        return SECOND;
      case "milliseconds":
      case "ms":
      case "msec":
      case "msecs":
        return MILLISECOND;
      case "microseconds":
      case "us":
      case "usec":
      case "usecs":
        return MICROSECOND;
      case "doy":
        return DAY_OF_YEAR;
      case "dow":
        return DAY_OF_WEEK;
      default:
        return ofFunction(name);
    }
  }

  /** The length of a unit that is a number of months; else zero. */
  int months() {
    return months;
  }

  /** The length of a unit that is not a number of months; else zero. */
  long micros() {
    return micros;
  }

  boolean isUnit() {
    return months > 0 || micros > 0;
  }

  /** The field's value on a day, at a number of microseconds past midnight. */
  Term of(Calendar calendar, Term day, Term time) {
    switch (this) {
      case MILLENNIUM:
      case CENTURY:
        return ordinal(calendar.year(day), months / 12);
      case DECADE:
        return Times.truncate(calendar.year(day), 10);
      case YEAR:
        return calendar.year(day);
      case QUARTER:
      case MONTH:
        return calendar.month(day).floorMod(12).floorDiv(months).plus(1);
      case WEEK:
        return calendar.daysIntoYear(calendar.thursday(day)).floorDiv(7).plus(1);
      case DAY:
        return calendar.daysIntoMonth(day).plus(1);
      case HOUR:
        return time.floorDiv(micros);
      case MINUTE:
        return time.floorMod(Times.HOUR).floorDiv(micros);
      case ERA:
        return day.ge(Times.YEAR_ONE).ite(Term.of(1), Term.of(0));
      case ISO_YEAR:
        return calendar.year(calendar.thursday(day));
      case YEAR_WEEK:
        Term year = ISO_YEAR.of(calendar, day, time);
        Term week = WEEK.of(calendar, day, time);
        return year.times(100).plus(year.gt(0).ite(week, week.negate()));
      case DAY_OF_YEAR:
        return calendar.daysIntoYear(day).plus(1);
      case DAY_OF_WEEK:
        Term sinceMonday = calendar.daysIntoWeek(day);
        return sinceMonday.ge(6).ite(Term.of(0), sinceMonday.plus(1));
      case ISO_DAY_OF_WEEK:
        return calendar.daysIntoWeek(day).plus(1);
      default:
        return time.floorMod(Times.MINUTE).floorDiv(micros);
    }
  }

  /** Centuries and millennia are counted from 1 and from -1. */
  private static Term ordinal(Term year, long years) {
    return year.gt(0)
        .ite(year.minus(1).floorDiv(years).plus(1), Times.truncate(year, years).minus(1));
  }

  /** The values of a field that comes round again; null for one that only grows. */
  @Nullable
  Range cycle() {
    switch (this) {
      case QUARTER:
      case MONTH:
        return Range.of(1, 12 / months);
      case WEEK:
        return Range.of(1, 53);
      case DAY:
        return Range.of(1, 31);
      case HOUR:
        return Range.of(0, 23);
      case MINUTE:
        return Range.of(0, 59);
      case SECOND:
      case MILLISECOND:
      case MICROSECOND:
        return Range.of(0, Times.MINUTE / micros - 1);
      case DAY_OF_YEAR:
        return Range.of(1, 366);
      case DAY_OF_WEEK:
        return Range.of(0, 6);
      case ISO_DAY_OF_WEEK:
        return Range.of(1, 7);
      default:
        return null;
    }
  }

  /** The microseconds within which a field cannot leave a value and come round to it again. */
  long shortestReturn() {
    switch (this) {
      case QUARTER:
      case MONTH:
      case WEEK:
      case DAY_OF_YEAR:
        return 270 * Times.DAY;
      case DAY:
        return 27 * Times.DAY;
      case DAY_OF_WEEK:
      case ISO_DAY_OF_WEEK:
        return 6 * Times.DAY;
      case HOUR:
        return 23 * Times.HOUR;
      default:
        return 0;
    }
  }
}
