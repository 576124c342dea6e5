package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.List;
import javax.annotation.Nullable;

/** A date or timestamp plus or minus an interval whose {@link Step} is known. */
final class Shift extends TimeRule {
  private final int time;
  private final int sign;
  @Nullable private final Interval constant;
  @Nullable private final Step.Parts parts;

  private Shift(Call call, int time, int sign) {
    super(call, AtInfinity.ITSELF);
    this.time = time;
    this.sign = sign;
    Interval known = Step.constant(call.operand(1 - time));
    this.constant = known != null && Step.isOrdinary(known) ? known : null;
    this.parts = Step.parts(call.operand(1 - time));
  }

  static Rule of(Call call, int sign) {
    Shift shift = new Shift(call, call.operand(0).type().isTemporal() ? 0 : 1, sign);
    return shift.constant != null || shift.parts != null
        ? shift
        : Entry.strict().raising(FaultKind.OVERFLOW);
  }

  @Nullable
  @Override
  Range ordinary(int operand) {
    return operand != time && constant == null ? Step.ORDINARY : super.ordinary(operand);
  }

  @Override
  Estimate estimate(Calendar calendar, List<Term> operands) {
    Term months;
    Term micros;
    if (constant != null) {
      months = Term.of(constant.months());
      micros = Term.of(constant.days() * Times.DAY + constant.micros());
    } else {
      Term length = operands.get(1 - time).floor();
      months = parts == Step.Parts.MONTHS ? length.floorDiv(Step.MONTH) : Term.of(0);
      micros = parts == Step.Parts.MONTHS ? Term.of(0) : length;
    }
    Term start = Times.micros(type(time), operands.get(time));
    if (hasMonths()) {
      Term day = Times.day(type(time), operands.get(time));
      start =
          calendar
              .sameDayIn(calendar.month(day).plus(months.times(sign)), day)
              .times(Times.DAY)
              .plus(Times.timeOfDay(type(time), operands.get(time)));
    }
    return Estimate.exactly(start.plus(micros.times(sign))).widen(slack());
  }

  private boolean hasMonths() {
    return constant != null ? constant.months() != 0 : parts == Step.Parts.MONTHS;
  }

  /** In a zone a day may be short, and a TIMESTAMPTZ may take the months last. */
  private long slack() {
    boolean reordered =
        type().is(Type.Kind.TIMESTAMPTZ)
            && constant != null
            && hasMonths()
            && constant.micros() != 0;
    if (!reordered && (!Times.isZoned(type()) || parts == Step.Parts.MICROS)) {
      return 0;
    }
    return hasMonths() ? 4 * Times.ZONE_DRIFT : Times.ZONE_DRIFT;
  }

  /** Late on 30 January is later, a month on, than early on the 31st. */
  @Override
  ValueSet results(List<ValueSet> operands) {
    ValueSet results = super.results(operands);
    if (!hasMonths() || type(time).is(Type.Kind.DATE) || results.members() != null) {
      return results;
    }
    return ValueSet.of(type(), Operands.range(results).plus(Range.of(-Times.DAY, Times.DAY)));
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return operand == time
        && constant != null
        && !hasMonths()
        && slack() == 0
        && areOrdinary(operands);
  }
}
