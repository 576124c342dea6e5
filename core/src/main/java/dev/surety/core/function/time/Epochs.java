package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.Theory;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Conversions between times and the numbers that count them from 1970. */
final class Epochs {
  /** The seconds up to which a DOUBLE holds their microseconds exactly. */
  static final Range EXACT_SECONDS = Range.of(-500_000_000_000L, 500_000_000_000L);

  private Epochs() {}

  /** Bounds on the DOUBLE that gives these microseconds in seconds. */
  static Estimate seconds(Term micros) {
    Term below = micros.floorDiv(Times.SECOND);
    Estimate near =
        new Estimate(below, micros.floorMod(Times.SECOND).le(0).ite(below, below.plus(1)));
    Term exact =
        below.between(Term.integer(EXACT_SECONDS.low()), Term.integer(EXACT_SECONDS.high()));
    return near.unless(exact.not(), near.widen(1));
  }

  /** {@code epoch(t)}. */
  static Rule inSeconds(Call call) {
    Type type = call.operand(0).type();
    return new TimeRule(call, TimeRule.AtInfinity.NULL) {
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        return type.is(Type.Kind.DATE)
            ? Estimate.exactly(operands.get(0).times(Times.DAY / Times.SECOND))
            : seconds(operands.get(0));
      }

      @Override
      ValueSet anyResult() {
        return ValueSet.of(Type.DOUBLE, Range.of(-(1L << 48), 1L << 48));
      }

      @Override
      public Symbolic encode(Site site) {
        Symbolic result = super.encode(site);
        if (type.is(Type.Kind.TIMESTAMP)) {
          site.formula().theory(Order.class, Order::new).add(site.value(0), result.value());
        }
        return result;
      }
    };
  }

  /** {@code epoch_ms(t)} and kin, for a unit of {@code nanos} nanoseconds. */
  static Rule inUnits(Call call, long nanos) {
    Type type = call.operand(0).type();
    return new TimeRule(call, TimeRule.AtInfinity.NULL) {
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        Term micros = Times.micros(type, operands.get(0));
        return Estimate.exactly(
            nanos == 1 ? micros.times(1_000) : Times.truncate(micros, nanos / 1_000));
      }

      @Override
      Range ordinary(int operand) {
        long most = Long.MAX_VALUE / 1_000 / Times.unit(type);
        return nanos == 1 ? Range.of(-most, most) : Times.ordinary(type);
      }

      @Override
      public boolean isInjective(int operand, List<ValueSet> operands) {
        return areOrdinary(operands) && (nanos <= 1_000 || type.is(Type.Kind.DATE));
      }
    };
  }

  /** {@code epoch_ms(n)} and {@code to_timestamp(x)}, for a unit of {@code micros}. */
  static Rule fromUnits(Call call, long micros) {
    boolean fractional = call.operand(0).type().isFloating();
    return new TimeRule(call, TimeRule.AtInfinity.UNKNOWN) {
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        return Intervals.betweenWholes(operands.get(0), micros);
      }

      @Override
      Range ordinary(int operand) {
        long most = Times.ordinary(Type.TIMESTAMP).high().longValue() / micros;
        return fractional ? EXACT_SECONDS : Range.of(-most, most);
      }

      @Override
      public boolean isInjective(int operand, List<ValueSet> operands) {
        return !fractional && areOrdinary(operands);
      }
    };
  }

  /** The time with a given number. DuckDB takes even the least, which lies below -infinity. */
  static Rule fromNumber(Call call) {
    Type type = call.type();
    Range allowed =
        type.is(Type.Kind.DATE) ? new Range(type.min(), type.max()) : Times.finite(type);
    return Entry.strict()
        .raising(
            new Fault(
                FaultKind.OVERFLOW,
                true,
                operands -> !Operands.liesIn(operands.get(0), allowed),
                site -> Operands.liesIn(site, 0, allowed).not(),
                () -> Optional.of(Faults.isOutside(call.operand(0), allowed))))
        .giving(operands -> ValueSet.of(type, operands.get(0).range()))
        .valued(site -> site.value(0))
        .injective();
  }

  /** A later timestamp has no fewer seconds, however they are rounded. */
  private static final class Order implements Theory {
    private static final int MAX_RELATED = 12;

    private final Formula formula;
    private final Map<Term, Term> seconds = new LinkedHashMap<>();

    Order(Formula formula) {
      this.formula = formula;
    }

    void add(Term time, Term value) {
      if (seconds.size() < MAX_RELATED) {
        seconds.put(time, value);
      }
    }

    @Override
    public void saturate() {
      seconds.forEach(
          (time, value) ->
              seconds.forEach(
                  (other, otherValue) ->
                      formula.axiom(
                          Term.all(
                                  Times.isFinite(Type.TIMESTAMP, time),
                                  Times.isFinite(Type.TIMESTAMP, other),
                                  time.le(other))
                              .implies(value.le(otherValue)))));
    }
  }
}
