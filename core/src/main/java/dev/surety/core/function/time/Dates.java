package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Dates counted in days, and dates and timestamps made of their fields. */
final class Dates {
  private static final Range ORDINARY_YEARS = Range.of(-100_000, 100_000);
  private static final List<Range> ORDINARY_FIELDS =
      List.of(
          ORDINARY_YEARS,
          Range.of(1, 12),
          Range.of(1, 31),
          Range.of(0, 23),
          Range.of(0, 59),
          Range.of(0, 59));

  private Dates() {}

  /** One date less another. */
  static Rule between() {
    return Entry.strict()
        .giving(
            operands ->
                ValueSet.of(
                    Type.BIGINT,
                    Operands.range(operands.get(0)).plus(Operands.range(operands.get(1)).negate())))
        .valued(site -> site.value(0).minus(site.value(1)))
        .injective();
  }

  /** A date plus or minus a number of days. An infinite date stays as it is. */
  static Rule plusDays(Call call, int sign) {
    int date = call.operand(0).type().is(Type.Kind.DATE) ? 0 : 1;
    Range finite = Times.finite(Type.DATE);
    Function<List<ValueSet>, Range> sums =
        operands -> {
          Range days = Operands.range(operands.get(1 - date));
          return Operands.range(operands.get(date)).plus(sign > 0 ? days : days.negate());
        };
    Function<Site, Term> sum = site -> site.value(date).plus(site.value(1 - date).times(sign));
    Function<Site, Term> isFinite = site -> Times.isFinite(Type.DATE, site.value(date));
    // Silent, because DuckDB lets a sum of exactly -2^31 through, as a date below -infinity.
    Fault overflow =
        new Fault(
            FaultKind.OVERFLOW,
            true,
            operands -> !finite.contains(sums.apply(operands)),
            site -> isFinite.apply(site).and(Times.isFinite(Type.DATE, sum.apply(site)).not()),
            () -> Optional.of(sumOverflows(call.operand(date), call.operand(1 - date), sign)));
    return Entry.strict()
        .raising(overflow)
        .giving(
            operands ->
                Operands.liesIn(operands.get(date), finite)
                    ? ValueSet.of(Type.DATE, finite.intersect(sums.apply(operands)))
                    : ValueSet.any(Type.DATE))
        .valued(site -> isFinite.apply(site).ite(sum.apply(site), site.value(date)))
        .injective(
            (operand, operands) -> operand == date || Operands.liesIn(operands.get(date), finite));
  }

  private static Expr sumOverflows(Expr date, Expr days, int sign) {
    Expr number = Call.of("-", Type.BIGINT, date, Literal.of(Type.DATE, 0));
    Expr sum = Call.of(sign > 0 ? "+" : "-", Type.BIGINT, number, Cast.to(Type.BIGINT, days));
    return Exprs.and(
        Call.of("isfinite", Type.BOOLEAN, date), Faults.isOutside(sum, Times.finite(Type.DATE)));
  }

  /** {@code isfinite} if {@code finite}, else {@code isinf}. */
  static Rule isFinite(Type type, boolean finite) {
    return Entry.strict()
        .giving(
            operands ->
                Operands.liesIn(operands.get(0), Times.finite(type))
                    ? ValueSet.booleans(!finite, finite)
                    : ValueSet.booleans(true, true))
        .valued(site -> Times.isFinite(type, site.value(0)).eq(Term.of(finite)));
  }

  /** A date plus a time of day, which may carry an offset. */
  static Rule atTimeOfDay(Call call) {
    int date = call.operand(0).type().isTemporal() ? 0 : 1;
    return new TimeRule(call, TimeRule.AtInfinity.ITSELF) {
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        Term midnight = operands.get(date).times(Times.DAY);
        return new Estimate(midnight, midnight.plus(Times.DAY))
            .widen(type().is(Type.Kind.TIMESTAMPTZ) ? Times.DAY : 0);
      }
    };
  }

  static Rule lastDay(Call call) {
    Type type = call.operand(0).type();
    return new TimeRule(call, TimeRule.AtInfinity.NULL) {
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        Term day = Times.day(type, operands.get(0));
        return Estimate.exactly(calendar.lastDay(calendar.month(day)))
            .widen(Times.isZoned(type) ? 32 : 0);
      }
    };
  }

  /** {@code make_date} of three fields, and {@code make_timestamp} of six. */
  static Rule fromFields(Call call) {
    return new TimeRule(call, TimeRule.AtInfinity.UNKNOWN) {
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        Term day = calendar.firstDay(month(operands)).plus(operands.get(2)).minus(1);
        if (operands.size() == 3) {
          return Estimate.exactly(day);
        }
        Term minutes = day.times(24).plus(operands.get(3)).times(60).plus(operands.get(4));
        return Intervals.betweenWholes(operands.get(5), Times.SECOND)
            .plus(minutes.times(Times.MINUTE));
      }

      @Override
      Range ordinary(int operand) {
        return ORDINARY_FIELDS.get(operand);
      }

      @Override
      public List<Fault> faults() {
        return List.of(noSuchDay(call), outOfRange(call.operands().size()));
      }

      @Override
      public boolean isInjective(int operand, List<ValueSet> operands) {
        return operands.size() == 3 && Operands.liesIn(operands.get(2), Range.of(1, 28));
      }
    };
  }

  private static Term month(List<Term> fields) {
    return fields.get(0).times(12).plus(fields.get(1)).minus(1);
  }

  /** A year that may be too far off, or a time of day that may not exist. */
  private static Fault outOfRange(int fields) {
    List<Integer> checked = fields == 3 ? List.of(0) : List.of(0, 3, 4, 5);
    return Faults.unless(
        FaultKind.OVERFLOW,
        operands ->
            checked.stream()
                .allMatch(i -> Operands.liesIn(operands.get(i), ORDINARY_FIELDS.get(i))),
        site -> Term.all(Lists.map(checked, i -> Operands.liesIn(site, i, ORDINARY_FIELDS.get(i)))),
        Optional::empty);
  }

  private static Fault noSuchDay(Call call) {
    return new Fault(
        FaultKind.INVALID_ARGUMENT,
        false,
        operands ->
            !Operands.liesIn(operands.get(1), Range.of(1, 12))
                || !Operands.liesIn(operands.get(2), Range.of(1, 28)),
        site -> {
          Calendar calendar = Calendar.of(site.formula());
          Term month = month(Lists.map(site.operands(), Symbolic::value));
          Term length = calendar.lastDay(month).minus(calendar.firstDay(month)).plus(1);
          return site.value(1).between(1, 12).and(site.value(2).between(Term.of(1), length)).not();
        },
        () ->
            Optional.of(
                Faults.whereNoneIsNull(
                    call, isNoDay(call.operand(0), call.operand(1), call.operand(2)))));
  }

  private static Expr isNoDay(Expr year, Expr month, Expr day) {
    Expr leap =
        Exprs.and(divides(4, year), Exprs.or(Exprs.not(divides(100, year)), divides(400, year)));
    List<Expr> shortMonths =
        Lists.map(List.of(2, 4, 6, 9, 11), number -> Literal.of(month.type(), number));
    return Exprs.or(
        Faults.isOutside(month, Range.of(1, 12)),
        Faults.isOutside(day, Range.of(1, 31)),
        Exprs.and(
            is(day, 31), Call.of("in", Type.BOOLEAN, Lists.concat(List.of(month), shortMonths))),
        Exprs.and(is(month, 2), Exprs.or(is(day, 30), Exprs.and(is(day, 29), Exprs.not(leap)))));
  }

  private static Expr divides(int divisor, Expr number) {
    return is(Call.of("%", number.type(), number, Literal.of(number.type(), divisor)), 0);
  }

  private static Expr is(Expr number, int value) {
    return Exprs.compare("=", number, Literal.of(number.type(), value));
  }
}
