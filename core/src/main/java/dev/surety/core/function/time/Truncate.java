package dev.surety.core.function.time;

import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/** The start of the period in which a time lies: {@code date_trunc} and {@code time_bucket}. */
final class Truncate extends TimeRule {
  private static final long MONDAY = -3 * Times.DAY;
  private static final long BUCKET_ORIGIN = 10_959 * Times.DAY;
  private static final long BUCKET_ORIGIN_MONTH = 2_000 * 12;
  private static final long WIDEST_BUCKET = 100_000 * Times.DAY;

  private final long months;
  private final long micros;
  private final long origin;
  private final boolean towardsYearZero;

  /** Periods of {@code months}, or else of {@code micros}, counted from an origin in that unit. */
  private Truncate(Call call, long months, long micros, long origin, boolean towardsYearZero) {
    super(call, AtInfinity.ITSELF);
    this.months = months;
    this.micros = micros;
    this.origin = origin;
    this.towardsYearZero = towardsYearZero;
  }

  static Rule toUnit(Call call, Field unit) {
    long origin = unit == Field.WEEK ? MONDAY : 0;
    return new Truncate(call, unit.months(), unit.micros(), origin, unit.months() > 12);
  }

  /** The rule of {@code time_bucket} with a constant, valid width and no origin; else null. */
  @Nullable
  static Rule toBucket(Call call) {
    Interval width = Step.constant(call.operand(0));
    if (width == null || call.operands().size() != 2 || !call.type().isTemporal()) {
      return null;
    }
    if (width.days() == 0
        && width.micros() == 0
        && width.months() > 0
        && width.months() <= 12_000) {
      return new Truncate(call, width.months(), 0, BUCKET_ORIGIN_MONTH, false);
    }
    boolean fixed = width.months() == 0 && Step.isOrdinary(width);
    long micros = fixed ? Step.length(width) : 0;
    return micros > 0 && micros <= WIDEST_BUCKET && width.days() >= 0 && width.micros() >= 0
        ? new Truncate(call, 0, micros, BUCKET_ORIGIN, false)
        : null;
  }

  @Override
  Estimate estimate(Calendar calendar, List<Term> operands) {
    Term time = operands.get(1);
    if (isRough()) {
      long longest = months * 32 * Times.DAY + micros + Times.ZONE_DRIFT;
      return new Estimate(
          time.minus(longest), time.plus(towardsYearZero ? longest : Times.ZONE_DRIFT));
    }
    Term start;
    if (months == 0) {
      start = roundDown(Times.micros(type(1), time), micros);
    } else {
      Term month = calendar.month(Times.day(type(1), time));
      Term first =
          towardsYearZero
              ? Times.truncate(month.floorDiv(12), months / 12).times(months)
              : roundDown(month, months);
      start = calendar.firstDay(first).times(Times.DAY);
    }
    return Estimate.exactly(Times.divide(start, Times.unit(type())));
  }

  private boolean isRough() {
    return Times.isZoned(type()) || (towardsYearZero && type().is(Type.Kind.TIMESTAMPTZ));
  }

  private Term roundDown(Term count, long period) {
    long offset = Math.floorMod(origin, period);
    return Times.divide(count.minus(offset), period).times(period).plus(offset);
  }

  /** Lists the periods if they are few, which bounds the groups that they make. */
  @Override
  ValueSet results(List<ValueSet> operands) {
    ValueSet results = super.results(operands);
    Range range = Operands.range(results);
    long unit = Times.unit(type());
    long longest = months * 31 * Times.DAY + micros;
    long span = (range.high().longValue() - range.low().longValue()) * unit;
    if (isRough()
        || towardsYearZero
        || results.members() != null
        || longest % Times.unit(type(1)) != 0
        || span / longest >= ValueSet.MAX_MEMBERS) {
      return results;
    }
    List<Literal> starts = new ArrayList<>();
    BigDecimal start = range.low();
    while (range.contains(start)) {
      starts.add(Literal.of(type(), start));
      long inNext = (start.longValue() * unit + longest) / Times.unit(type(1));
      start = at(List.of(BigDecimal.ZERO, BigDecimal.valueOf(inNext))).low();
    }
    return ValueSet.of(type(), starts);
  }
}
