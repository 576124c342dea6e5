package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/** A field of a date or timestamp: {@code year(d)}, {@code date_part('dow', t)} and kin. */
final class Extract extends TimeRule {
  /** Beyond the year of any date, with two more digits for its week. */
  private static final Range ANY_YEAR_WEEK = Range.of(-600_000_000, 600_000_000);

  private final Field field;
  private final int operand;

  Extract(Call call, Field field, int operand) {
    super(call, AtInfinity.NULL);
    this.field = field;
    this.operand = operand;
  }

  @Nullable
  @Override
  Estimate estimate(Calendar calendar, List<Term> operands) {
    Type type = type(operand);
    Term time = operands.get(operand);
    if (field.cycle() != null) {
      return Times.isZoned(type) ? null : Estimate.exactly(valueAt(calendar, time));
    }
    long drift = Times.isZoned(type) ? Times.ZONE_DRIFT : 0;
    // The weeks of a year that is BC count downwards.
    Term irregular =
        field == Field.YEAR_WEEK
            ? Times.micros(type, time).lt(Times.YEAR_ONE * Times.DAY + drift)
            : Times.countsBackwards(type, time);
    return new Estimate(valueAt(calendar, time.minus(drift)), valueAt(calendar, time.plus(drift)))
        .unless(irregular, Estimate.of(Operands.range(anyResult())));
  }

  private Term valueAt(Calendar calendar, Term time) {
    return field.of(calendar, Times.day(type(operand), time), Times.timeOfDay(type(operand), time));
  }

  @Override
  ValueSet anyResult() {
    Range years = field == Field.YEAR_WEEK ? ANY_YEAR_WEEK : Range.of(-6_000_000, 6_000_000);
    return ValueSet.of(
        type(),
        field == Field.ERA ? Range.of(0, 1) : Objects.requireNonNullElse(field.cycle(), years));
  }

  @Nullable
  @Override
  FaultKind faultKind() {
    boolean weekly = field == Field.WEEK || field == Field.ISO_YEAR || field == Field.YEAR_WEEK;
    return weekly || type(operand).is(Type.Kind.TIMESTAMPTZ) ? FaultKind.OVERFLOW : null;
  }

  @Override
  ValueSet results(List<ValueSet> operands) {
    ValueSet times = operands.get(operand);
    if (field.cycle() == null || (times.members() != null && !Times.isZoned(type(operand)))) {
      return super.results(operands);
    }
    Range range = Operands.range(times);
    long span = (range.high().longValue() - range.low().longValue()) * Times.unit(type(operand));
    if (span > field.shortestReturn()) {
      return anyResult();
    }
    Range wrapped =
        Range.between(
            at(Collections.nCopies(operands.size(), range.low())).low(),
            at(Collections.nCopies(operands.size(), range.high())).high());
    return wrapped == null ? anyResult() : ValueSet.of(type(), wrapped);
  }

  @Override
  public Symbolic encode(Site site) {
    Symbolic result = super.encode(site);
    site.formula().axiom(Estimate.of(Operands.range(anyResult())).holds(result.value()));
    return result;
  }
}
