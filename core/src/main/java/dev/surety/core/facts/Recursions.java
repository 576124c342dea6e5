package dev.surety.core.facts;

import dev.surety.core.plan.Lists;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** Finds sets that hold every row of a recursive CTE, by widening and one step of narrowing. */
final class Recursions {
  /** How many steps are followed exactly, so that small finite sets are found. */
  private static final int EXACT_STEPS = 3;

  /** After so many steps a set that still grows is given up. */
  private static final int MAX_STEPS = 8;

  private Recursions() {}

  /**
   * The set of each column.
   *
   * @param step gives the sets of the step's rows from those of the rows that it reads
   */
  static List<ValueSet> fixpoint(List<ValueSet> anchor, UnaryOperator<List<ValueSet>> step) {
    List<ValueSet> sets = anchor;
    for (int round = 0; round < MAX_STEPS; round++) {
      List<ValueSet> added = step.apply(sets);
      List<ValueSet> grown = Lists.zip(sets, added, ValueSet::union);
      if (grown.equals(sets)) {
        return Lists.zip(anchor, added, ValueSet::union);
      }
      sets = round < EXACT_STEPS ? grown : Lists.zip(sets, grown, Recursions::widen);
    }
    List<ValueSet> any = Lists.map(anchor, set -> ValueSet.any(set.type()));
    return Lists.zip(anchor, step.apply(any), ValueSet::union);
  }

  /** Moves each bound that has moved to the end of its type. */
  private static ValueSet widen(ValueSet before, ValueSet after) {
    Range was = before.range();
    Range now = after.range();
    Range whole = ValueSet.any(after.type()).range();
    if (after.equals(before) || was == null || now == null || whole == null) {
      return after;
    }
    Range wide =
        new Range(
            now.low().compareTo(was.low()) < 0 ? whole.low() : now.low(),
            now.high().compareTo(was.high()) > 0 ? whole.high() : now.high());
    return after.union(ValueSet.of(after.type(), wide));
  }
}
