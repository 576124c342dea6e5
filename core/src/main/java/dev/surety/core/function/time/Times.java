package dev.surety.core.function.time;

import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import java.math.BigDecimal;
import java.util.List;
import javax.annotation.Nullable;

/** The units of dates and timestamps, and the stretch of time on which their rules are exact. */
final class Times {
  static final long SECOND = 1_000_000;
  static final long MINUTE = 60 * SECOND;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;

  /** The day of 1 January of the year 1. */
  static final long YEAR_ONE = -719_162;

  /** No two offsets of a time zone, a skipped day included, are further apart than this. */
  static final long ZONE_DRIFT = 3 * DAY;

  /** Some 136,000 years: within that of 1970, no sum or difference of two times overflows. */
  private static final long ORDINARY_DAYS = 50_000_000;

  private Times() {}

  /** The values of a temporal type that are so far from its limits that nothing overflows. */
  static Range ordinary(Type type) {
    long limit = ORDINARY_DAYS * (DAY / unit(type));
    return Range.of(-limit, limit);
  }

  /** All values of a temporal type but its two infinities. */
  static Range finite(Type type) {
    return new Range(type.min().add(BigDecimal.ONE), type.max().subtract(BigDecimal.ONE));
  }

  static Term isFinite(Type type, Term time) {
    return time.gt(Term.integer(type.min())).and(time.lt(Term.integer(type.max())));
  }

  /** The microseconds from one value of a temporal type to the next. */
  static long unit(Type type) {
    return type.is(Type.Kind.DATE) ? DAY : 1;
  }

  static Term micros(Type type, Term time) {
    return time.times(unit(type));
  }

  static Term day(Type type, Term time) {
    return divide(time, DAY / unit(type));
  }

  /** The microseconds since midnight. */
  static Term timeOfDay(Type type, Term time) {
    return type.is(Type.Kind.DATE) ? Term.of(0) : time.minus(day(type, time).times(DAY));
  }

  /** Whether the type's clock is not UTC's, so that its calendar fields are not known exactly. */
  static boolean isZoned(Type type) {
    return !isUtc(type.zone());
  }

  static boolean isUtc(String zone) {
    return zone.equals("UTC") || zone.equals("Etc/UTC");
  }

  /** Whether DuckDB counts this time's year backwards, as it does for a TIMESTAMPTZ that is BC. */
  static Term countsBackwards(Type type, Term time) {
    return type.is(Type.Kind.TIMESTAMPTZ)
        ? time.lt(YEAR_ONE * DAY + (isZoned(type) ? ZONE_DRIFT : 0))
        : Term.FALSE;
  }

  /** The quotient, rounded down, with the multiples of the divisor in a sum cancelled. */
  static Term divide(Term dividend, long divisor) {
    List<Term> sum =
        dividend.operator().equals("+") ? dividend.arguments() : List.of(dividend, Term.of(0));
    for (int i = 0; i < 2; i++) {
      Term quotient = exactQuotient(sum.get(i), divisor);
      if (quotient != null && !sum.get(i).equals(Term.of(0))) {
        return quotient.plus(divide(sum.get(1 - i), divisor));
      }
    }
    return dividend.floorDiv(divisor);
  }

  @Nullable
  private static Term exactQuotient(Term term, long divisor) {
    boolean product = term.operator().equals("*");
    Term factor = product ? term.arguments().get(0) : term;
    if (factor.constant() == null || !factor.floorMod(divisor).equals(Term.of(0))) {
      return null;
    }
    return product
        ? factor.floorDiv(divisor).times(term.arguments().get(1))
        : factor.floorDiv(divisor);
  }

  /** The quotient, rounded towards zero. */
  static Term truncate(Term dividend, long divisor) {
    return divisor == 1
        ? dividend
        : dividend
            .ge(0)
            .ite(dividend.floorDiv(divisor), dividend.negate().floorDiv(divisor).negate());
  }
}
