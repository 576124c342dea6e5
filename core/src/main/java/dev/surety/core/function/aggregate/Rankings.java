package dev.surety.core.function.aggregate;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Literal;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;

/** Window functions that look at a row's place in its partition. */
final class Rankings {
  /** DuckDB adds an offset to a row's position unchecked, so one near 2^63 is not to be trusted. */
  private static final Range SAFE_OFFSETS = Range.of(Long.MIN_VALUE / 2, Long.MAX_VALUE / 2);

  private Rankings() {}

  /** With an ORDER BY of its own, a ranking function ranks the row within its frame instead. */
  private static boolean isPlain(Entry entry) {
    entry.readsFrame = !entry.order.isEmpty();
    return !entry.readsFrame;
  }

  static Entry number(Entry entry, AggregateRule.Numbering numbering) {
    if (!isPlain(entry)) {
      return entry.opaque();
    }
    entry.numbering = numbering;
    return entry
        .nulls(AggregateRule.Nulls.NEVER)
        .sensitive(
            numbering == AggregateRule.Numbering.ROWS
                ? OrderSensitivity.TIES
                : OrderSensitivity.NONE)
        .within(group -> Range.of(1, group.maxRows()));
  }

  static Entry share(Entry entry, boolean fromZero) {
    if (!isPlain(entry)) {
      return entry.opaque();
    }
    BigDecimal least = fromZero ? BigDecimal.ZERO : new BigDecimal(Math.scalb(1.0, -63));
    return entry.nulls(AggregateRule.Nulls.NEVER).within(group -> new Range(least, BigDecimal.ONE));
  }

  static Entry tile(Entry entry) {
    entry.raises(
        FaultKind.INVALID_ARGUMENT,
        group -> !isWithin(group.argument(0), Range.of(1, Long.MAX_VALUE)));
    if (!isPlain(entry)) {
      return entry.opaque();
    }
    return entry
        .mayBeNull()
        .sensitive(OrderSensitivity.TIES)
        .gives(
            group -> {
              Range tiles = group.argument(0).range();
              BigDecimal most =
                  tiles == null ? BigDecimal.ZERO : tiles.high().min(group.size().high());
              return ValueSet.of(entry.type(), Range.between(BigDecimal.ONE, most))
                  .withNull(group.argument(0).mayBeNull());
            });
  }

  /** {@code lag} and {@code lead}: of a value, an offset and a default. */
  static Entry neighbour(Entry entry) {
    entry.raises(
        FaultKind.OVERFLOW,
        group -> entry.arity() > 1 && !isWithin(group.argument(1), SAFE_OFFSETS));
    if (!isPlain(entry)
        || !entry.inputType().equals(entry.type())
        || (entry.arity() > 2 && !entry.call.argument(2).type().equals(entry.type()))) {
      return entry.opaque();
    }
    entry.picksMember =
        entry.arity() <= 2 || entry.call.argument(2).equals(Literal.nullOf(entry.type()));
    return entry
        .mayBeNull()
        .sensitive(OrderSensitivity.TIES)
        .gives(
            group ->
                entry.arity() > 2 && !group.argument(1).mayBeNull()
                    ? group.argument(0).union(group.argument(2))
                    : orDefault(group).withNull(true));
  }

  private static ValueSet orDefault(Group group) {
    return group.arguments().size() > 2
        ? group.argument(0).union(group.argument(2))
        : group.argument(0);
  }

  private static boolean isWithin(ValueSet values, Range allowed) {
    Range range = values.range();
    return range == null || allowed.contains(range);
  }
}
