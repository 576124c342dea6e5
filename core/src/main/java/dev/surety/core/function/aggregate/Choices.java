package dev.surety.core.function.aggregate;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.function.Function;

/** Functions that pick one of their rows' values, or join them all. */
final class Choices {
  private Choices() {}

  /** Picks by the values themselves. With further arguments, min and max give a list instead. */
  static Entry byValue(Entry entry, int arity) {
    return entry.arity() > arity
        ? entry.opaque()
        : entry.skipsNulls(1).picksMember().picksAmongEquals();
  }

  static Entry byPosition(Entry entry) {
    return entry.picksMember().mayBeNull().sensitive(OrderSensitivity.TIES);
  }

  static Entry nth(Entry entry) {
    Function<Group, ValueSet> member = byPosition(entry).transfer;
    return entry.gives(group -> member.apply(group).withNull(true));
  }

  /**
   * Picks by the second argument, among the rows with no NULL from argument {@code firstSkipped}
   * on.
   */
  static Entry byOtherValue(Entry entry, int firstSkipped) {
    if (entry.arity() != 2) {
      return entry.opaque();
    }
    entry.skipsNullsOf = entry.call.arguments().subList(firstSkipped, 2);
    entry.order = Lists.concat(List.of(entry.call.argument(1)), entry.order);
    return byPosition(entry)
        .nulls(
            firstSkipped == 0
                ? AggregateRule.Nulls.IF_NO_ROWS
                : AggregateRule.Nulls.IF_NO_ROWS_OR_MORE);
  }

  /** {@code string_agg}, whose separator is a constant. A NULL one makes the result NULL. */
  static Entry concatenation(Entry entry) {
    return entry
        .skipsNulls(entry.arity())
        .sensitive(OrderSensitivity.TIES)
        .gives(group -> joined(entry.type(), group));
  }

  private static ValueSet joined(Type type, Group group) {
    Range part = group.argument(0).range();
    Range separator = group.arguments().size() > 1 ? group.argument(1).range() : Range.of(1, 1);
    if (part == null
        || separator == null
        || !group.arguments().stream().allMatch(set -> set.type().equals(type))) {
      return ValueSet.any(type);
    }
    Range gaps = group.size().plus(Range.of(-1, -1));
    return ValueSet.of(type, part.times(group.size()).plus(separator.times(gaps)));
  }
}
