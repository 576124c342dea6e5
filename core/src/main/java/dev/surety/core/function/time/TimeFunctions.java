package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Determinism;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.Objects;
import javax.annotation.Nullable;

/** Functions of dates, timestamps and intervals, and the casts among them. */
public final class TimeFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    switch (call.name()) {
      case "+":
      case "add":
      case "date_add":
        return sum(call, 1);
      case "-":
      case "subtract":
        return sum(call, -1);
      case "*":
      case "multiply":
        return call.type().is(Type.Kind.INTERVAL) ? Intervals.product(call) : null;
      case "/":
        return call.type().is(Type.Kind.INTERVAL) ? Intervals.quotient(call) : null;
      case "date_part":
      case "datepart":
        return orOpaque(extract(call, Field.named(call.operand(0)), 1));
      case "date_trunc":
      case "datetrunc":
        return hasUnit(call) ? Truncate.toUnit(call, unit(call)) : opaque();
      case "date_diff":
      case "datediff":
        return hasUnit(call) ? new Difference(call, unit(call), false) : opaque();
      case "date_sub":
      case "datesub":
        return hasUnit(call) ? new Difference(call, unit(call), true) : opaque();
      case "time_bucket":
        return orOpaque(Truncate.toBucket(call));
      case "range":
      case "generate_series":
        return takesTime(call) ? Intervals.series(call) : null;
      case "last_day":
        return Dates.lastDay(call);
      case "isfinite":
      case "isinf":
        return takesTime(call)
            ? Dates.isFinite(call.operand(0).type(), call.name().equals("isfinite"))
            : null;
      case "age":
        return Intervals.age(call);
      case "timezone":
        return orOpaque(call.operands().size() == 2 ? Conversion.atZone(call) : null);
      case "now":
      case "get_current_timestamp":
      case "transaction_timestamp":
      case "current_localtimestamp":
      case "current_date":
      case "today":
        return Clock.now(call.type());
      case "get_current_time":
      case "current_localtime":
        return Entry.strict().varying(Determinism.PER_RUN);
      default:
        return conversion(call);
    }
  }

  @Nullable
  private static Rule conversion(Call call) {
    switch (call.name()) {
      case "epoch":
        if (call.operand(0).type().is(Type.Kind.INTERVAL)) {
          return Intervals.epoch(call);
        }
        return takesTime(call) ? Epochs.inSeconds(call) : opaque();
      case "epoch_ms":
      case "make_timestamp_ms":
        if (call.type().isTemporal()) {
          return Epochs.fromUnits(call, 1_000);
        }
        return takesTime(call) ? Epochs.inUnits(call, 1_000_000) : opaque();
      case "epoch_us":
        return takesTime(call) ? Epochs.inUnits(call, 1_000) : opaque();
      case "epoch_ns":
        return takesTime(call) ? Epochs.inUnits(call, 1) : opaque();
      case "to_timestamp":
        return Epochs.fromUnits(call, Times.SECOND);
      case "make_date":
      case "make_timestamp":
        if (call.operands().size() > 1) {
          return Dates.fromFields(call);
        }
        return call.operand(0).type().is(Type.Kind.INTEGER) ? Epochs.fromNumber(call) : opaque();
      case "make_time":
      case "make_timestamptz":
      case "make_timestamp_ns":
        return Entry.strict().raising(FaultKind.INVALID_ARGUMENT);
      case "julian":
      case "nanosecond":
        return takesTime(call) ? new TimeRule(call, TimeRule.AtInfinity.NULL) : opaque();
      case "timezone_hour":
      case "timezone_minute":
        return opaque();
      case "normalized_interval":
        return Entry.strict();
      default:
        Field field = Field.ofFunction(call.name());
        if (field != null) {
          return orOpaque(extract(call, field, 0));
        }
        Field unit = call.type().is(Type.Kind.INTERVAL) ? Step.unit(call.name()) : null;
        return unit != null ? Intervals.ofUnits(call, unit) : TimeTexts.rule(call);
    }
  }

  @Nullable
  @Override
  public Rule rule(Cast cast) {
    Type from = cast.operand().type();
    if (from.isTemporal() && cast.type().is(Type.Kind.VARCHAR)) {
      return TimeTexts.toText(cast);
    }
    return from.isTemporal() && cast.type().isTemporal() ? Conversion.of(cast) : null;
  }

  @Nullable
  private static Rule sum(Call call, int sign) {
    Type first = call.operand(0).type();
    Type last = call.operand(call.operands().size() - 1).type();
    if (first.is(Type.Kind.INTERVAL) && last.is(Type.Kind.INTERVAL)) {
      return Intervals.sum(call);
    }
    if (first.isTemporal() && last.isTemporal()) {
      return first.is(Type.Kind.DATE) ? Dates.between() : Intervals.between(call);
    }
    if (!first.isTemporal() && !last.isTemporal()) {
      // A time of day wraps round.
      return first.is(Type.Kind.INTERVAL) || last.is(Type.Kind.INTERVAL) ? Entry.strict() : null;
    }
    if (call.type().is(Type.Kind.DATE)) {
      return Dates.plusDays(call, sign);
    }
    return first.is(Type.Kind.INTERVAL) || last.is(Type.Kind.INTERVAL)
        ? Shift.of(call, sign)
        : Dates.atTimeOfDay(call);
  }

  @Nullable
  private static Rule extract(Call call, @Nullable Field field, int operand) {
    Type type = call.operand(operand).type();
    if (field == null || !call.type().equals(Type.BIGINT)) {
      return null;
    }
    if (type.is(Type.Kind.INTERVAL)) {
      return Intervals.field(call, field, operand);
    }
    if (type.sql().equals("TIME") && field.micros() > 0 && field.micros() < Times.DAY) {
      // A TIME may be 24:00:00.
      return Entry.strict()
          .giving(ValueSet.of(Type.BIGINT, field == Field.HOUR ? Range.of(0, 24) : field.cycle()));
    }
    return type.isTemporal() ? new Extract(call, field, operand) : null;
  }

  private static boolean takesTime(Call call) {
    return call.operand(0).type().isTemporal();
  }

  /** Whether the first operand is a constant unit, and the second a date or timestamp. */
  private static boolean hasUnit(Call call) {
    Field field = Field.named(call.operand(0));
    return field != null && field.isUnit() && call.operand(1).type().isTemporal();
  }

  private static Field unit(Call call) {
    return Objects.requireNonNull(Field.named(call.operand(0)));
  }

  private static Rule orOpaque(@Nullable Rule rule) {
    return rule != null ? rule : opaque();
  }

  private static Rule opaque() {
    return Entry.nullable().raising(FaultKind.INVALID_ARGUMENT);
  }
}
