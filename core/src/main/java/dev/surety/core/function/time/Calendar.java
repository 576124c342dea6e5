package dev.surety.core.function.time;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import dev.surety.core.value.Range;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * The proleptic Gregorian calendar in linear arithmetic. A day is counted from 1970 and a month
 * from January of the year 0. Constants are folded, so the same terms serve to evaluate.
 *
 * <p>The closed formula for a month's first day is not stated: its divisions can keep the solver
 * busy for minutes. Lemmas say instead how far apart any two months are, and the months of the
 * dates that a formula mentions are among them.
 */
final class Calendar implements Theory {
  private static final int MAX_RELATED = 12;

  /** The months of which the details are stated too. */
  private static final int MAX_DETAILED = 5;

  private static final int MAX_LANDMARKS = 8;

  /** For some numbers of months, the fewest and the most days in that many in a row. */
  private static final int[][] SPANS = {{2, 59, 62}, {3, 89, 92}, {6, 181, 184}, {12, 365, 366}};

  /** The days and months that Java can count. */
  private static final Range KNOWN = Range.of(-10_000_000_000L, 10_000_000_000L);

  /** The constants that are likely to be years, days and timestamps. */
  private static final Range YEARS = Range.of(1_900, 2_100);

  private static final Range DAYS = Range.of(-25_567, 47_482);
  private static final Range TIMESTAMPS = Range.of(-25_567 * Times.DAY, 47_482 * Times.DAY);

  private final Formula formula;
  private final Set<Term> months = new LinkedHashSet<>();
  private final Set<Term> ofYears = new LinkedHashSet<>();
  private final Set<Term> ofDates = new LinkedHashSet<>();
  private final List<Term> related = new ArrayList<>();
  private final Set<Term> seen = new HashSet<>();
  private int scanned;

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
    if (known != null && KNOWN.contains(known)) {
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
    LocalDate first = evaluate(month);
    if (first != null) {
      return Term.of(first.toEpochDay());
    }
    if (months.add(month)) {
      formula.axiom(length(month).between(28, 31));
    }
    return formula.apply("first_day", TermSort.INT, month);
  }

  Term lastDay(Term month) {
    return firstDay(month).plus(length(month)).minus(1);
  }

  /** The day of another month that has the same number, or that month's last if it has none. */
  Term sameDayIn(Term month, Term day) {
    Term same = firstDay(month).plus(daysIntoMonth(day));
    return same.le(lastDay(month)).ite(same, lastDay(month));
  }

  private Term length(Term month) {
    LocalDate first = evaluate(month);
    return first != null
        ? Term.of(first.lengthOfMonth())
        : formula.apply("month_length", TermSort.INT, month);
  }

  /** The first day of a constant month; null for any other. */
  @Nullable
  private static LocalDate evaluate(Term month) {
    BigDecimal known = month.constant();
    return known != null && KNOWN.contains(known)
        ? LocalDate.of(0, 1, 1).plusMonths(known.longValue())
        : null;
  }

  private static Term lengthByTable(Term month) {
    Term index = month.floorMod(12);
    Term year = month.floorDiv(12);
    Term leap = year.floorMod(4).le(0).and(year.floorMod(100).gt(0).or(year.floorMod(400).le(0)));
    Term hasThirty = Term.any(index.eq(3), index.eq(5), index.eq(8), index.eq(10));
    return index
        .eq(1)
        .ite(leap.ite(Term.of(29), Term.of(28)), hasThirty.ite(Term.of(30), Term.of(31)));
  }

  @Override
  public void saturate() {
    if (months.isEmpty()) {
      return;
    }
    List<Term> terms = formula.terms();
    for (Term term : List.copyOf(terms.subList(scanned, terms.size()))) {
      if (term.operator().equals("<=") || term.operator().equals("=")) {
        term.arguments().forEach(this::notice);
      }
    }
    relateFirst(months, MAX_RELATED);
    relateFirst(ofDates, MAX_LANDMARKS);
    relateFirst(ofYears, MAX_LANDMARKS);
    scanned = terms.size();
  }

  private void notice(Term term) {
    BigDecimal number = term.sort() == TermSort.INT ? term.constant() : null;
    if (number == null) {
      return;
    }
    if (YEARS.contains(number)) {
      ofYears.add(term.times(12));
      ofYears.add(term.times(12).plus(11));
    } else if (DAYS.contains(number) && number.abs().compareTo(YEARS.high()) > 0) {
      ofDates.add(month(term));
    } else if (TIMESTAMPS.contains(number)
        && number.abs().longValue() > YEARS.high().longValue() * Times.DAY) {
      ofDates.add(month(term.floorDiv(Times.DAY)));
    }
  }

  private void relateFirst(Set<Term> candidates, int count) {
    candidates.stream().limit(count).collect(Collectors.toList()).forEach(this::relate);
  }

  private void relate(Term month) {
    if (!seen.add(month)) {
      return;
    }
    boolean detailed = month.constant() == null && related.size() < MAX_DETAILED;
    if (detailed) {
      formula.detail(length(month).eq(lengthByTable(month)));
    }
    for (Term other : related) {
      if (detailed) {
        formula.detail(spans(month, other).and(spans(other, month)));
      }
      if (month.constant() == null || other.constant() == null) {
        relate(month, other);
        relate(other, month);
        Term alike = firstDay(month).eq(firstDay(other)).and(length(month).eq(length(other)));
        formula.axiom(month.eq(other).implies(alike));
      }
    }
    related.add(month);
  }

  private void relate(Term earlier, Term later) {
    Term skipped = later.minus(earlier).minus(1);
    Term between = firstDay(later).minus(lastDay(earlier)).minus(1);
    formula.axiom(skipped.ge(0).implies(between.between(skipped.times(28), skipped.times(31))));
  }

  /** Tighter bounds on the days between the starts, and between the ends, of two months. */
  private Term spans(Term earlier, Term later) {
    Term apart = later.minus(earlier);
    Term starts = firstDay(later).minus(firstDay(earlier));
    Term ends = lastDay(later).minus(lastDay(earlier));
    List<Term> bounds = new ArrayList<>();
    for (int[] span : SPANS) {
      bounds.add(apart.lt(span[0]).implies(starts.plus(length(later)).le(span[2])));
      bounds.add(apart.ge(span[0]).implies(starts.ge(span[1]).and(ends.ge(span[1]))));
      bounds.add(apart.le(span[0]).implies(starts.le(span[2]).and(ends.le(span[2]))));
    }
    return Term.all(bounds);
  }
}
