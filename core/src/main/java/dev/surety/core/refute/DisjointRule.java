package dev.surety.core.refute;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** No two ranges with one key overlap. */
final class DisjointRule implements Constraint {
  private final Table table;

  /** The start, the end, and then the key. */
  private final RowKey range;

  DisjointRule(Table table, RowKey range) {
    this.table = table;
    this.range = range;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public List<Integer> offenders(Draft draft) {
    Map<List<Literal>, List<List<Literal>>> kept = new HashMap<>();
    return Constraint.where(
        draft.rows(table), row -> range.speaksOf(row) && !fitsIn(range.read(row), kept));
  }

  /** Adds a range to those of its key, unless it overlaps one. */
  private static boolean fitsIn(List<Literal> next, Map<List<Literal>, List<List<Literal>>> kept) {
    if (next.get(0).isNull() || !endsAfterStartOf(next, next)) {
      return !next.get(0).isNull();
    }
    List<List<Literal>> others =
        kept.computeIfAbsent(next.subList(2, next.size()), key -> new ArrayList<>());
    return others.stream()
            .noneMatch(other -> endsAfterStartOf(other, next) && endsAfterStartOf(next, other))
        && others.add(next);
  }

  private static boolean endsAfterStartOf(List<Literal> first, List<Literal> second) {
    return first.get(1).isNull() || QuickCheck.compare(first.get(1), second.get(0)) > 0;
  }

  @Override
  public void mend(Draft draft, int row, Palette palette) {
    // Each attempt looks at all pairs, so a large table loses the row instead.
    if (draft.rows(table).size() <= 16) {
      vary(draft, row, range.columns(), palette, () -> !offenders(draft).contains(row));
    }
  }
}
