package dev.surety.core.function.aggregate;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.Objects;

/** Counts, sums, means and other functions that fold their rows with one operation. */
final class Sums {
  private static final Range HUGEINTS = new Range(Type.HUGEINT.min(), Type.HUGEINT.max());

  private Sums() {}

  static Entry count(Entry entry) {
    return entry.skipsNulls(entry.arity()).nulls(AggregateRule.Nulls.NEVER).within(Group::size);
  }

  static Entry approximateCount(Entry entry) {
    return count(entry).within(group -> Range.of(0, Long.MAX_VALUE));
  }

  static Entry countIf(Entry entry) {
    return entry.skipsNulls(1).within(group -> finite(group).times(group.size()));
  }

  static Entry sum(Entry entry) {
    Type type = entry.type();
    entry.skipsNulls(1);
    if (type.is(Type.Kind.DOUBLE) && entry.inputType().isFloating()) {
      return ofDoubles(entry)
          .gives(group -> withSpecials(group, DoubleSums.sum(finite(group), group)));
    }
    if (!type.isExact() || !entry.inputType().hasRange()) {
      return entry.opaque();
    }
    // Any partial sum, of up to all the rows, is in the range of some total.
    Range limits = new Range(type.min(), type.max());
    return entry
        .within(group -> finite(group).times(group.size()))
        .raises(FaultKind.OVERFLOW, group -> !limits.contains(finite(group).times(group.size())));
  }

  static Entry average(Entry entry) {
    Type input = entry.inputType();
    entry.skipsNulls(1);
    if (input.isTemporal() && input.equals(entry.type())) {
      return entry.within(Sums::finite);
    }
    if (!entry.type().is(Type.Kind.DOUBLE) || !input.isNumeric()) {
      // The parts of intervals are added up, and may overflow.
      return entry.raises(FaultKind.OVERFLOW, group -> input.is(Type.Kind.INTERVAL));
    }
    if (input.isFloating()) {
      return ofDoubles(entry)
          .gives(group -> withSpecials(group, DoubleSums.mean(finite(group), group)));
    }
    Range unit = Range.point(BigDecimal.ONE.movePointRight(input.scale()));
    return entry
        .within(group -> DoubleSums.meanOfExact(finite(group), input.scale(), group))
        .raises(
            FaultKind.OVERFLOW,
            group -> !HUGEINTS.contains(finite(group).times(unit).times(group.size())));
  }

  /** Kahan's sum and mean, whose correction turns an infinity into NaN. */
  static Entry compensated(Entry entry) {
    return ofDoubles(entry.skipsNulls(1))
        .gives(group -> group.argument(0).isFinite() ? anyFinite() : ValueSet.any(Type.DOUBLE))
        .raises(
            FaultKind.OVERFLOW,
            group -> hasInfinity(group.argument(0)) || !Statistics.isModerate(group));
  }

  static Entry product(Entry entry) {
    return entry
        .skipsNulls(1)
        .sensitive(OrderSensitivity.ROUNDING)
        .gives(Sums::productValues)
        .raises(
            FaultKind.OVERFLOW,
            group -> hasInfinity(group.argument(0)) || !isWithinDoubles(productBound(group)));
  }

  private static ValueSet productValues(Group group) {
    if (!group.argument(0).isFinite()) {
      return ValueSet.any(Type.DOUBLE);
    }
    BigDecimal most = productBound(group);
    boolean mayBeNegative = finite(group).low().signum() < 0;
    return ValueSet.of(
        Type.DOUBLE, new Range(mayBeNegative ? most.negate() : BigDecimal.ZERO, most));
  }

  /** A power of two that no partial product exceeds in magnitude. */
  private static BigDecimal productBound(Group group) {
    double magnitude = finite(group).magnitude().doubleValue();
    double bits = magnitude <= 1 ? 0 : (Math.getExponent(magnitude) + 1.0) * group.maxRows();
    return BigDecimal.valueOf(2).pow((int) Math.min(bits, Double.MAX_EXPONENT + 1));
  }

  static Entry bitwise(Entry entry) {
    entry.skipsNulls(1);
    if (!entry.type().is(Type.Kind.INTEGER)) {
      return entry.raises(FaultKind.INVALID_ARGUMENT, group -> true);
    }
    return entry.within(
        group -> {
          Range values = finite(group);
          int bits =
              Math.max(
                  values.low().toBigInteger().bitLength(),
                  values.high().toBigInteger().bitLength());
          BigDecimal power = BigDecimal.valueOf(2).pow(bits);
          return new Range(
              values.low().signum() < 0 ? power.negate() : BigDecimal.ZERO,
              power.subtract(BigDecimal.ONE));
        });
  }

  private static Entry ofDoubles(Entry entry) {
    return entry
        .sensitive(OrderSensitivity.ROUNDING)
        .raises(
            FaultKind.OVERFLOW,
            group ->
                group.maxRows() > 1
                    && ((group.argument(0).mayBe(ValueSet.Special.POSITIVE_INFINITY)
                            && group.argument(0).mayBe(ValueSet.Special.NEGATIVE_INFINITY))
                        || !isWithinDoubles(DoubleSums.sum(finite(group), group).magnitude())));
  }

  /** Ordinary values in a range, and the NaNs and infinities that come in and so go out. */
  private static ValueSet withSpecials(Group group, Range range) {
    ValueSet input = group.argument(0);
    ValueSet result = ValueSet.of(Type.DOUBLE, input.range() == null ? null : range);
    for (ValueSet.Special special : ValueSet.Special.values()) {
      result = result.with(special, input.mayBe(special));
    }
    return result;
  }

  private static boolean isWithinDoubles(BigDecimal magnitude) {
    return magnitude.compareTo(Type.DOUBLE.max()) <= 0;
  }

  static boolean hasInfinity(ValueSet values) {
    return !values.with(ValueSet.Special.NAN, false).isFinite();
  }

  static ValueSet anyFinite() {
    return ValueSet.of(Type.DOUBLE, new Range(Type.DOUBLE.min(), Type.DOUBLE.max()));
  }

  /** The ordinary values of the first argument; zero if it has none. */
  static Range finite(Group group) {
    return Objects.requireNonNullElse(group.argument(0).range(), Range.point(BigDecimal.ZERO));
  }
}
