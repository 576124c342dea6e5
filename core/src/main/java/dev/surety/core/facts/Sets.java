package dev.surety.core.facts;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Set;

/** Value sets that the analysis often needs, and questions about any. */
final class Sets {
  static final ValueSet TRUE = ValueSet.booleans(false, true);
  static final ValueSet FALSE = ValueSet.booleans(true, false);
  static final ValueSet BOOLEAN = ValueSet.booleans(true, true);
  static final ValueSet NOT_TRUE = FALSE.withNull(true);

  private Sets() {}

  static ValueSet onlyNull(Type type) {
    return ValueSet.none(type).withNull(true);
  }

  static boolean isTrue(ValueSet set) {
    return set.mayBeTrue() && set.isAlwaysTrue();
  }

  static boolean areDisjoint(ValueSet first, ValueSet second) {
    return first.intersect(second).isEmpty();
  }

  /** A bound on how many of its values differ, NULL among them. */
  static long size(ValueSet set) {
    long specials = Arrays.stream(ValueSet.Special.values()).filter(set::mayBe).count();
    Set<Literal> members = set.members();
    Range range = set.range();
    if (members != null) {
      return specials + members.size();
    }
    if (range == null || !set.type().hasRange() || set.type().isFloating()) {
      return Counts.UNBOUNDED;
    }
    BigDecimal steps = range.high().subtract(range.low()).movePointRight(set.type().scale());
    return Counts.plus(Counts.of(steps), specials + 1);
  }
}
