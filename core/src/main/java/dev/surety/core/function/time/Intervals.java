package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Determinism;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** Functions that make intervals, and that take them apart. */
final class Intervals {
  private Intervals() {}

  /** {@code to_days} and kin. */
  static Rule ofUnits(Call call, Field unit) {
    if (call.operand(0).type().isFloating()) {
      return ofFractionalUnits(unit);
    }
    long size = unit.months() * Step.MONTH + unit.micros();
    return multiple(call, 0, size, counts(unit));
  }

  /** The numbers of a unit that fit the part of an interval that holds it. */
  private static Range counts(Field unit) {
    if (unit.months() == 0 && unit.micros() < Times.DAY) {
      return Range.of(Long.MIN_VALUE / unit.micros(), Long.MAX_VALUE / unit.micros());
    }
    long size = unit.months() + unit.micros() / Times.DAY;
    return Range.of(Integer.MIN_VALUE / size, Integer.MAX_VALUE / size);
  }

  private static Rule multiple(Call call, int count, long size, Range allowed) {
    return Entry.strict()
        .raising(Faults.outside(FaultKind.OVERFLOW, call, count, allowed))
        .valued(site -> site.value(count).times(size).toReal())
        .injective((operand, operands) -> operand == count);
  }

  private static Rule ofFractionalUnits(Field unit) {
    Range exact = Epochs.EXACT_SECONDS;
    return Entry.strict()
        .raising(
            Faults.unless(
                FaultKind.OVERFLOW,
                operands -> Operands.liesIn(operands.get(0), exact),
                site -> Operands.liesIn(site, 0, exact),
                Optional::empty))
        .valued(
            site -> {
              Term micros = site.formula().apply("to_" + unit.name(), TermSort.INT, site.value(0));
              site.formula()
                  .axiom(
                      Operands.liesIn(site, 0, exact)
                          .implies(betweenWholes(site.value(0), unit.micros()).holds(micros)));
              return micros.toReal();
            });
  }

  /** The multiples of {@code size} by the whole numbers on either side of a real. */
  static Estimate betweenWholes(Term count, long size) {
    Term below = count.floor();
    return new Estimate(below.times(size), count.le(below).ite(below, below.plus(1)).times(size));
  }

  /** An interval times a number. */
  static Rule product(Call call) {
    Interval factor = Step.factor(call);
    if (factor == null || Step.parts(factor) == null || !Step.isOrdinary(factor)) {
      return Entry.strict().raising(FaultKind.OVERFLOW);
    }
    int count = call.operand(0).type().is(Type.Kind.INTERVAL) ? 1 : 0;
    long size = Step.length(factor);
    long most =
        Math.min(Integer.MAX_VALUE, Step.ORDINARY.high().longValue() / Math.max(1, Math.abs(size)));
    Range safe = Range.of(-most, most);
    return Entry.strict()
        .raising(
            Faults.unless(
                FaultKind.OVERFLOW,
                operands -> Operands.liesIn(operands.get(count), safe),
                site -> Operands.liesIn(site, count, safe),
                Optional::empty))
        .valued(site -> site.value(count).times(size).toReal());
  }

  /** An interval divided by a number. */
  static Rule quotient(Call call) {
    Literal zero = Literal.of(call.operand(1).type(), 0);
    Fault byZero =
        new Fault(
            FaultKind.DIVISION_BY_ZERO,
            true,
            operands -> operands.get(1).mayBeZero(),
            site -> site.value(1).eq(0),
            () ->
                Optional.of(
                    Faults.whereNoneIsNull(call, Exprs.compare("=", call.operand(1), zero))));
    Predicate<ValueSet> shrinks =
        divisor ->
            divisor.isFinite() && Operands.range(divisor).low().compareTo(BigDecimal.ONE) > 0;
    return Entry.nullable()
        .raising(byZero)
        .raising(
            Faults.unless(
                FaultKind.OVERFLOW,
                operands -> shrinks.test(operands.get(1)),
                site -> Term.FALSE,
                Optional::empty));
  }

  /** A sum, difference or negation of intervals. */
  static Rule sum(Call call) {
    boolean small = call.operands().stream().allMatch(Intervals::isSmall);
    return small ? Entry.strict() : Entry.strict().raising(FaultKind.OVERFLOW);
  }

  /** Whether each part of an interval is within half of its range, whatever its operands. */
  private static boolean isSmall(Expr interval) {
    Interval constant = Step.constant(interval);
    return constant != null ? Step.isOrdinary(constant) : Step.isDifference(interval);
  }

  /** One timestamp less another. */
  static Rule between(Call call) {
    Type type = call.operand(0).type();
    return new TimeRule(call, TimeRule.AtInfinity.UNKNOWN) {

      @Override
      public Symbolic encode(Site site) {
        Term elapsed = site.value(0).minus(site.value(1));
        if (type.is(Type.Kind.TIMESTAMP)) {
          return site.result(elapsed.toReal());
        }
        // Before 1970 DuckDB is off by a millisecond, unless the later time is a whole one.
        Term later = elapsed.ge(0).ite(site.value(0), site.value(1));
        Term exact =
            Term.all(
                areOrdinary(site),
                later.ge(0).or(later.floorMod(1_000).eq(0)),
                Term.of(!Times.isZoned(type)));
        return site.result(exact.ite(elapsed.toReal(), site.opaque().value()));
      }
    };
  }

  /** {@code age(later, earlier)}, whose parts all have one sign; or the age of a time today. */
  static Rule age(Call call) {
    Type type = call.operand(0).type();
    boolean withZone = type.is(Type.Kind.TIMESTAMPTZ);
    boolean today = call.operands().size() == 1;
    return new TimeRule(call, withZone ? TimeRule.AtInfinity.UNKNOWN : TimeRule.AtInfinity.NULL) {
      @Override
      public Determinism determinism() {
        return today ? Determinism.PER_RUN : Determinism.PURE;
      }

      @Nullable
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        if (withZone || today) {
          return null;
        }
        Term elapsed = operands.get(0).minus(operands.get(1));
        return new Estimate(Term.of(1), elapsed.plus(Step.MONTH))
            .unless(elapsed.lt(0), new Estimate(elapsed.minus(Step.MONTH), Term.of(-1)))
            .unless(elapsed.eq(0), Estimate.exactly(elapsed));
      }
    };
  }

  /**
   * A list of times. It has fewer than 2^32 elements, as it must, if the step is an hour or more.
   */
  static Rule series(Call call) {
    Interval step = Step.constant(call.operand(2));
    if (step == null
        || Step.parts(step) == null
        || !Step.isOrdinary(step)
        || Math.abs(Step.length(step)) < Times.HOUR) {
      return Entry.strict().raising(FaultKind.INVALID_ARGUMENT);
    }
    return new TimeRule(call, TimeRule.AtInfinity.UNKNOWN);
  }

  /** A field of an interval, or null if intervals have no such field. */
  @Nullable
  static Rule field(Call call, Field field, int operand) {
    if (!field.isUnit() || field == Field.WEEK) {
      return null;
    }
    Expr interval = call.operand(operand);
    Entry rule = Entry.strict().giving(ValueSet.of(call.type(), fieldRange(field)));
    if (Step.isDifference(interval)) {
      return rule.valued(site -> fieldOfDifference(field, site.value(operand).floor()));
    }
    boolean isAge =
        Exprs.isCall(interval, "age") && interval.operands().get(0).type().is(Type.Kind.TIMESTAMP);
    return isAge && field != Field.QUARTER
        ? rule.encoded(site -> fieldOfAge(site, field, operand))
        : rule;
  }

  private static Range fieldRange(Field field) {
    long most;
    if (field == Field.QUARTER || field == Field.MONTH) {
      most = 11;
    } else if (field.months() > 0 || field == Field.DAY) {
      most = -(long) Integer.MIN_VALUE / Math.max(1, field.months());
    } else if (field == Field.HOUR) {
      most = Long.MAX_VALUE / Times.HOUR;
    } else {
      most = Objects.requireNonNull(field.cycle()).high().longValue();
    }
    return Range.of(-most, most);
  }

  private static Term fieldOfDifference(Field field, Term length) {
    if (field.months() > 0) {
      return Term.of(field == Field.QUARTER ? 1 : 0);
    }
    Term size = length.abs();
    Term value =
        field == Field.DAY
            ? size.floorDiv(Times.DAY)
            : field.of(Calendar.of(new Formula()), Term.of(0), size.floorMod(Times.DAY));
    return length.ge(0).ite(value, value.negate());
  }

  private static Symbolic fieldOfAge(Site site, Field field, int operand) {
    Symbolic result = site.opaque();
    Term length = site.value(operand);
    Term part = result.value().times(field.months() * Step.MONTH + field.micros());
    site.formula()
        .axiom(length.ge(0).ite(part.ge(0).and(part.le(length)), part.le(0).and(part.ge(length))));
    return result;
  }

  /** The seconds in an interval. */
  static Rule epoch(Call call) {
    Step.Parts parts = Step.parts(call.operand(0));
    Entry rule = Entry.strict().giving(ValueSet.of(Type.DOUBLE, Range.of(-(1L << 53), 1L << 53)));
    if (parts == null || parts == Step.Parts.MONTHS) {
      return rule;
    }
    return rule.encoded(
        site -> {
          Symbolic result = site.opaque();
          Term micros = site.value(0).floor();
          Term seconds = result.value();
          site.formula()
              .axiom(
                  Term.all(
                      Epochs.seconds(micros).holds(seconds),
                      micros.gt(0).eq(seconds.gt(0)),
                      micros.lt(0).eq(seconds.lt(0))));
          return result;
        });
  }
}
