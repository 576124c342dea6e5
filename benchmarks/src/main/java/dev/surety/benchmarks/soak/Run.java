package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** What a query gave in one world: rows, or an error. */
final class Run {
  private static final int SHOWN_ROWS = 40;

  final World world;
  final List<List<Object>> rows;
  @Nullable final String error;

  Run(World world, List<List<Object>> rows, @Nullable String error) {
    this.world = world;
    this.rows = rows;
    this.error = error;
  }

  boolean raised() {
    return error != null;
  }

  /** Whether two runs gave the same bag of rows, their doubles aside if those are rounded sums. */
  boolean agrees(Run other, boolean apartFromDoubles) {
    return bag(apartFromDoubles).equals(other.bag(apartFromDoubles));
  }

  private Map<List<Object>, Long> bag(boolean apartFromDoubles) {
    return rows.stream()
        .map(
            row ->
                Lists.<Object, Object>map(
                    row, cell -> apartFromDoubles && cell instanceof Double ? Double.class : cell))
        .collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  static String show(List<List<Object>> rows) {
    return Lists.map(
            rows.subList(0, Math.min(rows.size(), SHOWN_ROWS)), row -> Lists.map(row, Cells::sql))
        + (rows.size() > SHOWN_ROWS ? " of " + rows.size() + " rows" : "");
  }

  @Override
  public String toString() {
    return error != null ? error.lines().limit(2).collect(Collectors.joining(" ")) : show(rows);
  }
}
