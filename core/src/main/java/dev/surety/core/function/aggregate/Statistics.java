package dev.surety.core.function.aggregate;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;

/** Variances, covariances and interpolated quantiles. */
final class Statistics {
  /** No sum of products of differences of values up to this overflows, over any number of rows. */
  private static final BigDecimal MODERATE = new BigDecimal("1e120");

  /** More than rounding moves an interpolated value, relative to the larger of its two ends. */
  private static final BigDecimal DOUBLE_ERROR = new BigDecimal("1e-15");

  private static final BigDecimal FLOAT_ERROR = new BigDecimal("1e-6");

  private static final Range DAY = Range.of(86_400_000_000L, 86_400_000_000L);

  private Statistics() {}

  /** Whether all arguments, where they are finite, are far from overflowing. */
  static boolean isModerate(Group group) {
    return group.arguments().stream()
        .map(ValueSet::range)
        .allMatch(range -> range == null || range.magnitude().compareTo(MODERATE) <= 0);
  }

  private static boolean isFinite(Group group) {
    return group.arguments().stream().allMatch(ValueSet::isFinite);
  }

  /** A variance or standard deviation. DuckDB raises unless it is finite. */
  static Entry spread(Entry entry, boolean ofSample, boolean root) {
    return moments(entry, ofSample)
        .gives(
            group -> {
              BigDecimal most = Type.DOUBLE.max();
              if (isFinite(group) && isModerate(group)) {
                BigDecimal reach = reach(group.argument(0));
                most = root ? reach : reach.multiply(reach);
              }
              return ValueSet.of(Type.DOUBLE, new Range(BigDecimal.ZERO, most))
                  .withNull(ofSample && group.minRows() < 2);
            })
        .raises(FaultKind.OVERFLOW, group -> !isFinite(group) || !isModerate(group));
  }

  static Entry covariance(Entry entry, boolean ofSample) {
    return moments(entry, ofSample)
        .gives(
            group -> {
              ValueSet values = isFinite(group) ? Sums.anyFinite() : ValueSet.any(Type.DOUBLE);
              if (isFinite(group) && isModerate(group)) {
                BigDecimal most = reach(group.argument(0)).multiply(reach(group.argument(1)));
                values = values.within(new Range(most.negate(), most));
              }
              return values.withNull(ofSample && group.minRows() < 2);
            })
        .raises(
            FaultKind.OVERFLOW,
            group -> !isModerate(group) || group.arguments().stream().anyMatch(Sums::hasInfinity));
  }

  /**
   * DuckDB gives NaN where an argument does not vary, which makes a NaN out of ordinary numbers.
   * Rounding can take the result beyond 1.
   */
  static Entry correlation(Entry entry) {
    return moments(entry, false).raises(FaultKind.INVALID_ARGUMENT, group -> true);
  }

  private static Entry moments(Entry entry, boolean ofSample) {
    entry.skipsNulls(entry.arity()).sensitive(OrderSensitivity.ROUNDING);
    return ofSample ? entry.mayBeNull() : entry;
  }

  /** A generous bound on a value's distance from a running mean, with all its rounding. */
  private static BigDecimal reach(ValueSet values) {
    Range range = values.range();
    BigDecimal magnitude = range == null ? BigDecimal.ZERO : range.magnitude();
    return magnitude.max(BigDecimal.ONE).multiply(BigDecimal.valueOf(1024));
  }

  /** {@code median} and {@code quantile_cont}, which for some types pick a member after all. */
  static Entry interpolated(Entry entry) {
    Type input = entry.inputType();
    Type type = entry.type();
    entry.skipsNulls(1).picksAmongEquals();
    if (input.is(Type.Kind.VARCHAR) || input.is(Type.Kind.BOOLEAN)) {
      return entry.picksMember();
    }
    if (input.isFloating()) {
      // A multiple of an infinity is added to one of the other sign, or to a zero multiple of it.
      entry.raises(FaultKind.OVERFLOW, group -> Sums.hasInfinity(group.argument(0)));
    }
    if (input.is(Type.Kind.DATE)) {
      Range timestamps = new Range(Type.TIMESTAMP.min(), Type.TIMESTAMP.max());
      entry.raises(
          FaultKind.FAILED_CAST, group -> !timestamps.contains(Sums.finite(group).times(DAY)));
    } else if (input.is(Type.Kind.DECIMAL) && input.precision() > 18) {
      // Wide decimals go through a double, which may round one near the type's end past it.
      entry.raises(FaultKind.OVERFLOW, group -> isRoundedPastEnd(input, Sums.finite(group)));
    }
    if (!input.hasRange() || !type.hasRange()) {
      return entry;
    }
    boolean halfway =
        entry.arity() == 1 || entry.call.argument(1).equals(new Literal(Type.DOUBLE, 0.5));
    return entry.gives(group -> between(type, group, halfway));
  }

  private static boolean isRoundedPastEnd(Type type, Range values) {
    return values.magnitude().multiply(BigDecimal.ONE.add(DOUBLE_ERROR)).compareTo(type.max()) > 0;
  }

  /** DuckDB interpolates with the help of doubles, whatever the type. */
  private static ValueSet between(Type type, Group group, boolean halfway) {
    ValueSet input = group.argument(0);
    if (!input.isFinite()) {
      return ValueSet.any(type);
    }
    Range values = Sums.finite(group);
    if (input.type().is(Type.Kind.DATE) && !type.is(Type.Kind.DATE)) {
      values = values.times(DAY);
    }
    return ValueSet.of(
        type,
        new Range(
            above(values.low().negate(), type, halfway).negate(),
            above(values.high(), type, halfway)));
  }

  /** The most that interpolating between values up to {@code high} can give. */
  private static BigDecimal above(BigDecimal high, Type type, boolean halfway) {
    if (high.signum() == 0) {
      return high;
    }
    if (type.isFloating()) {
      // Halving is exact, but for the very smallest values.
      BigDecimal nearest = new BigDecimal(high.doubleValue());
      BigDecimal tiny = new BigDecimal(type.is(Type.Kind.FLOAT) ? "1e-37" : "1e-300");
      if (high.abs().compareTo(tiny) < 0) {
        return high.signum() < 0 ? BigDecimal.ZERO : tiny;
      }
      BigDecimal error = type.is(Type.Kind.FLOAT) ? FLOAT_ERROR : DOUBLE_ERROR;
      return halfway ? nearest : high.add(high.abs().multiply(error));
    }
    BigDecimal unit = BigDecimal.ONE.movePointLeft(type.scale());
    BigDecimal error = high.abs().multiply(DOUBLE_ERROR);
    return halfway && error.compareTo(unit.movePointLeft(1)) < 0 ? high : high.add(error).add(unit);
  }
}
