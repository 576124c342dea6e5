package dev.surety.core.function.logic;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * DuckDB's order, applied to sets that hold no NULL. NaN is above infinity, and texts go by code
 * point. Each method keeps at least the values that it names.
 */
final class Order {
  private static final Comparator<Literal> TEXTS =
      Comparator.comparing(
          text -> String.valueOf(text.value()).codePoints().toArray(), Arrays::compare);

  private Order() {}

  /** The values of {@code set} that are below some value of {@code limits}. */
  static ValueSet below(ValueSet set, ValueSet limits, boolean orEqual) {
    Type type = set.type();
    if (limits.isEmpty()) {
      return limits;
    }
    if (!type.hasRange()) {
      return type.is(Type.Kind.VARCHAR) ? texts(set, limits, TEXTS, orEqual) : set;
    }
    if (limits.mayBe(NAN)) {
      return keepIf(orEqual, set, NAN);
    }
    ValueSet numbers = set.with(NAN, false);
    if (limits.mayBe(POSITIVE_INFINITY)) {
      return keepIf(orEqual, numbers, POSITIVE_INFINITY);
    }
    ValueSet lower = numbers.with(POSITIVE_INFINITY, false);
    Range range = limits.range();
    if (range == null) {
      return keepIf(orEqual, lower.within(null), NEGATIVE_INFINITY);
    }
    BigDecimal high = orEqual ? range.high() : Grid.below(type, range.high());
    return lower.within(Range.between(type.min(), high));
  }

  /** The values of {@code set} that are above some value of {@code limits}. */
  static ValueSet above(ValueSet set, ValueSet limits, boolean orEqual) {
    Type type = set.type();
    if (limits.isEmpty()) {
      return limits;
    }
    if (type.is(Type.Kind.VARCHAR)) {
      ValueSet later = texts(set, limits, TEXTS.reversed(), orEqual);
      return orEqual && limits.mayBeZero() ? later : later.withoutZero();
    }
    if (!type.hasRange()) {
      return set;
    }
    if (limits.mayBe(NEGATIVE_INFINITY)) {
      return keepIf(orEqual, set, NEGATIVE_INFINITY);
    }
    ValueSet higher = set.with(NEGATIVE_INFINITY, false);
    Range range = limits.range();
    if (range != null) {
      BigDecimal low = orEqual ? range.low() : Grid.above(type, range.low());
      return higher.within(Range.between(low, type.max()));
    }
    return limits.mayBe(POSITIVE_INFINITY)
        ? keepIf(orEqual, higher.within(null), POSITIVE_INFINITY)
        : keepIf(orEqual, higher.within(null).with(POSITIVE_INFINITY, false), NAN);
  }

  /** The values of {@code set} that differ from some value of {@code others}. */
  static ValueSet apart(ValueSet set, ValueSet others) {
    Literal only = others.single();
    if (only != null) {
      return set.without(List.of(only));
    }
    return others.isEmpty() ? others : set;
  }

  private static ValueSet keepIf(boolean keep, ValueSet set, ValueSet.Special special) {
    return keep ? set : set.with(special, false);
  }

  private static ValueSet texts(
      ValueSet set, ValueSet limits, Comparator<Literal> order, boolean orEqual) {
    Set<Literal> members = set.members();
    Set<Literal> ends = limits.members();
    if (members == null || ends == null) {
      return set;
    }
    Literal last = Collections.max(ends, order);
    return ValueSet.of(
        set.type(), Lists.filter(members, text -> order.compare(text, last) < (orEqual ? 1 : 0)));
  }
}
