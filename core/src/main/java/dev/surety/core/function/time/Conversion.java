package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** A time as another temporal type: a cast, or {@code AT TIME ZONE}. */
final class Conversion extends TimeRule {
  private final Expr expr;
  private final int operand;
  private final boolean zoned;

  private Conversion(Expr expr, int operand, boolean zoned) {
    super(expr, AtInfinity.ITSELF);
    this.expr = expr;
    this.operand = operand;
    this.zoned = zoned;
  }

  static Rule of(Cast cast) {
    return new Conversion(
        cast, 0, Times.isZoned(cast.type()) || Times.isZoned(cast.operand().type()));
  }

  /** The rule of {@code timezone(zone, time)} with a constant zone that exists; else null. */
  @Nullable
  static Rule atZone(Call call) {
    String zone = Operands.text(call.operand(0));
    if (zone == null || !call.type().isTemporal()) {
      return null;
    }
    return Times.isUtc(zone) || ZoneId.getAvailableZoneIds().contains(zone)
        ? new Conversion(call, 1, !Times.isUtc(zone))
        : null;
  }

  @Override
  Estimate estimate(Calendar calendar, List<Term> operands) {
    Term time = operands.get(operand);
    return Estimate.exactly(
            type().is(Type.Kind.DATE)
                ? Times.day(type(operand), time)
                : Times.micros(type(operand), time))
        .widen(zoned ? Times.DAY / Times.unit(type()) : 0);
  }

  private boolean isTotal() {
    return type(operand).is(Type.Kind.TIMESTAMP) && type().is(Type.Kind.DATE);
  }

  private boolean isTry() {
    return expr instanceof Cast && ((Cast) expr).orNull();
  }

  private boolean hasZone() {
    return type().is(Type.Kind.TIMESTAMPTZ) || type(operand).is(Type.Kind.TIMESTAMPTZ);
  }

  @Nullable
  @Override
  Range ordinary(int index) {
    return isTotal() ? Times.finite(Type.TIMESTAMP) : super.ordinary(index);
  }

  @Override
  public Nulls nulls() {
    return isTry() && !isTotal() ? Nulls.STRICT_OR_MORE : Nulls.STRICT;
  }

  /** Even TRY_CAST raises where a time zone is involved. */
  @Nullable
  @Override
  FaultKind faultKind() {
    return isTotal() || (isTry() && !hasZone()) ? null : FaultKind.FAILED_CAST;
  }

  @Override
  Optional<Expr> faultCondition() {
    return hasZone() ? Optional.empty() : Faults.castFails((Cast) expr);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    if (zoned || !areOrdinary(operands)) {
      return operands;
    }
    BigDecimal from = BigDecimal.valueOf(Times.unit(type(operand)));
    BigDecimal to = BigDecimal.valueOf(Times.unit(type()));
    Range range = Operands.range(result);
    BigDecimal last = range.high().add(BigDecimal.ONE).multiply(to).subtract(BigDecimal.ONE);
    Range sources =
        Range.between(
            range.low().multiply(to).divide(from, 0, RoundingMode.CEILING),
            last.divide(from, 0, RoundingMode.FLOOR));
    return Operands.replace(operands, operand, operands.get(operand).within(sources));
  }

  @Override
  public boolean isInjective(int index, List<ValueSet> operands) {
    return index == operand && !zoned && !type().is(Type.Kind.DATE) && areOrdinary(operands);
  }
}
