package dev.surety.core.function.time;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The proleptic Gregorian calendar in linear arithmetic. A day is counted from 1970 and a month
 * from January of the year 0. Constants are folded, so the same terms serve to evaluate.
 *
 * <p>A closed formula gives each month's first day. The solver reasons badly with it, so lemmas
 * between every two months say what follows from it, and most proofs need only those.
 */
final class Calendar implements Theory {
  private static final int MAX_RELATED_MONTHS = 16;
  private static final int[] DAYS_BEFORE = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  private static final long YEAR_ZERO = -719_528;
  private static final BigDecimal JAVA_DAYS = BigDecimal.valueOf(100_000_000_000L);

  private final Formula formula;
  private final Set<Term> months = new LinkedHashSet<>();
  private final List<Term> related = new ArrayList<>();

  private Calendar(Formula formula) {
    this.formula = formula;
  }

  static Calendar of(Formula formula) {
    return formula.theory(Calendar.class, Calendar::new);
  }

  Formula formula() {
    return formula;
  }

  /** The month in which a day lies. */
  Term month(Term day) {
    BigDecimal known = day.constant();
    if (known != null && known.abs().compareTo(JAVA_DAYS) < 0) {
      LocalDate date = LocalDate.ofEpochDay(known.longValue());
      return Term.of(date.getYear() * 12L + date.getMonthValue() - 1);
    }
    Term month = formula.apply("month_of", TermSort.INT, day);
    formula.axiom(day.ge(firstDay(month)).and(day.le(lastDay(month))));
    return month;
  }

  Term year(Term day) {
    return month(day).floorDiv(12);
  }

  /** The days since the first of the month. */
  Term daysIntoMonth(Term day) {
    return day.minus(firstDay(month(day)));
  }

  Term daysIntoYear(Term day) {
    return day.minus(firstDay(year(day).times(12)));
  }

  /** The days since Monday. */
  Term daysIntoWeek(Term day) {
    return day.plus(3).floorMod(7);
  }

  /** The Thursday of a day's week, whose year is the week's. */
  Term thursday(Term day) {
    return day.plus(3).floorDiv(7).times(7);
  }

  Term firstDay(Term month) {
    if (month.constant() != null) {
      return computeFirstDay(month);
    }
    Term first = formula.apply("first_day", TermSort.INT, month);
    if (months.add(month)) {
      Term length = length(month);
      formula.axiom(first.eq(computeFirstDay(month)));
      formula.axiom(length.between(28, 31).and(length.eq(computeLength(month))));
    }
    return first;
  }

  Term lastDay(Term month) {
    return firstDay(month).plus(length(month)).minus(1);
  }

  /** The same day of a later month, or that month's last if it is too short. */
  Term plusMonths(Term day, Term count) {
    if (count.equals(Term.of(0))) {
      return day;
    }
    Term target = month(day).plus(count);
    Term same = firstDay(target).plus(daysIntoMonth(day));
    return same.le(lastDay(target)).ite(same, lastDay(target));
  }

  private Term length(Term month) {
    return month.constant() != null
        ? computeLength(month)
        : formula.apply("month_length", TermSort.INT, month);
  }

  private static Term computeFirstDay(Term month) {
    Term year = month.floorDiv(12);
    Term index = month.floorMod(12);
    Term before = Term.of(DAYS_BEFORE[11]);
    for (int i = 10; i >= 0; i--) {
      before = index.le(i).ite(Term.of(DAYS_BEFORE[i]), before);
    }
    Term leapDays = year.floorDiv(4).minus(year.floorDiv(100)).plus(year.floorDiv(400));
    Term leapDayIsAhead = index.le(1).and(isLeap(year));
    return year.times(365)
        .plus(leapDays)
        .plus(leapDayIsAhead.ite(Term.of(YEAR_ZERO), Term.of(YEAR_ZERO + 1)))
        .plus(before);
  }

  private static Term computeLength(Term month) {
    Term index = month.floorMod(12);
    Term february = isLeap(month.floorDiv(12)).ite(Term.of(29), Term.of(28));
    Term hasThirty = Term.any(index.eq(3), index.eq(5), index.eq(8), index.eq(10));
    return index.eq(1).ite(february, hasThirty.ite(Term.of(30), Term.of(31)));
  }

  private static Term isLeap(Term year) {
    return year.floorMod(4).le(0).and(year.floorMod(100).gt(0).or(year.floorMod(400).le(0)));
  }

  @Override
  public void saturate() {
    for (Term month : List.copyOf(months).subList(related.size(), months.size())) {
      if (related.size() == MAX_RELATED_MONTHS) {
        return;
      }
      for (Term other : related) {
        relate(month, other);
        relate(other, month);
        formula.axiom(
            month
                .eq(other)
                .implies(
                    Term.all(
                        firstDay(month).eq(firstDay(other)),
                        month.floorDiv(12).eq(other.floorDiv(12)))));
      }
      related.add(month);
    }
  }

  private void relate(Term earlier, Term later) {
    Term apart = later.minus(earlier);
    Term between = firstDay(later).minus(lastDay(earlier)).minus(1);
    Term days = firstDay(later).minus(firstDay(earlier));
    Term skipped = apart.minus(1);
    formula.axiom(apart.ge(1).implies(between.between(skipped.times(28), skipped.times(31))));
    formula.axiom(apart.ge(12).implies(days.ge(365)));
    formula.axiom(apart.le(12).implies(days.le(366)));
    formula.axiom(apart.le(11).implies(days.plus(length(later)).le(366)));
    formula.axiom(apart.ge(0).implies(earlier.floorDiv(12).le(later.floorDiv(12))));
  }
}
