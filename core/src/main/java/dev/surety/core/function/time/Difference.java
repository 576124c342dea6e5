package dev.surety.core.function.time;

import dev.surety.core.function.Operands;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.List;
import javax.annotation.Nullable;

/**
 * The units between two times: the boundaries crossed, for {@code date_diff}, or the whole units
 * that fit, for {@code date_sub}.
 */
final class Difference extends TimeRule {
  /** More months than lie between any two ordinary times. */
  private static final Estimate ANY_MONTHS = Estimate.of(Range.of(-4_000_000, 4_000_000));

  /** With a zone, DuckDB counts hours in 32 bits. */
  private static final Range WITH_ZONE = Range.of(-10_000_000 * Times.DAY, 10_000_000 * Times.DAY);

  private final Field unit;
  private final boolean whole;

  Difference(Call call, Field unit, boolean whole) {
    super(call, AtInfinity.NULL);
    this.unit = unit;
    this.whole = whole;
  }

  @Override
  Estimate estimate(Calendar calendar, List<Term> operands) {
    Type type = type(1);
    Term start = operands.get(1);
    Term end = operands.get(2);
    Term elapsed = Times.micros(type, end.minus(start));
    if (type.is(Type.Kind.TIMESTAMPTZ)
        && (Times.isZoned(type) || unit.months() > 12 || (whole && unit.months() > 0))) {
      return roughly(elapsed);
    }
    if (whole && type.is(Type.Kind.TIMESTAMPTZ) && unit.micros() >= Times.HOUR) {
      // With a zone, DuckDB drops the microseconds of both times first.
      return new Estimate(
          Times.truncate(elapsed.minus(1_000), unit.micros()),
          Times.truncate(elapsed.plus(1_000), unit.micros()));
    }
    Term count;
    if (whole) {
      count =
          unit.months() == 0
              ? Times.truncate(elapsed, unit.micros())
              : Times.truncate(
                  start
                      .le(end)
                      .ite(
                          wholeMonths(calendar, start, end),
                          wholeMonths(calendar, end, start).negate()),
                  unit.months());
    } else if (unit == Field.WEEK) {
      count = Times.truncate(Times.day(type, end).minus(Times.day(type, start)), 7);
    } else {
      count = period(calendar, end).minus(period(calendar, start));
    }
    Term backwards = Times.countsBackwards(type, start).or(Times.countsBackwards(type, end));
    return unit.months() == 0
        ? Estimate.exactly(count)
        : Estimate.exactly(count).unless(backwards, ANY_MONTHS);
  }

  @Nullable
  @Override
  Range ordinary(int operand) {
    return type(operand).is(Type.Kind.TIMESTAMPTZ) ? WITH_ZONE : super.ordinary(operand);
  }

  private Estimate roughly(Term elapsed) {
    if (unit.months() > 0) {
      return ANY_MONTHS;
    }
    return Estimate.exactly(elapsed.floorDiv(unit.micros()))
        .widen(Times.ZONE_DRIFT / unit.micros() + 2);
  }

  /** The number of the period in which a time lies. */
  private Term period(Calendar calendar, Term time) {
    if (unit.months() == 0) {
      return unit == Field.DAY
          ? Times.day(type(1), time)
          : Times.divide(Times.micros(type(1), time), unit.micros());
    }
    Term month = calendar.month(Times.day(type(1), time));
    return unit.months() < 12
        ? Times.truncate(month, unit.months())
        : Times.truncate(month.floorDiv(12), unit.months() / 12);
  }

  private Term wholeMonths(Calendar calendar, Term start, Term end) {
    Type type = type(1);
    Term firstDay = Times.day(type, start);
    Term lastDay = Times.day(type, end);
    Term month = calendar.month(lastDay);
    Term due = calendar.sameDayIn(month, firstDay);
    Term early =
        lastDay
            .lt(due)
            .or(lastDay.eq(due).and(Times.timeOfDay(type, end).lt(Times.timeOfDay(type, start))));
    Term months = month.minus(calendar.month(firstDay));
    return early.ite(months.minus(1), months);
  }

  /** Whole months do not quite grow with the times, as the ends of months are clamped. */
  @Override
  ValueSet results(List<ValueSet> operands) {
    ValueSet results = super.results(operands);
    return whole && unit.months() > 0 && !type(1).is(Type.Kind.DATE)
        ? ValueSet.of(type(), Operands.range(results).plus(Range.of(-1, 1)))
        : results;
  }
}
