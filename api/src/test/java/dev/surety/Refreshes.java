package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compares what a sink holds with what a run gives. */
final class Refreshes {
  private Refreshes() {}

  static void assertEqualsARecompute(Node node) {
    assertHolds(node, node, "");
  }

  static void assertHolds(Node stored, Node recomputed, String context) {
    Map<List<String>, Integer> surplus = new HashMap<>();
    count(stored.stored(), 1, surplus);
    count(recomputed.run(), -1, surplus);
    surplus.values().removeIf(times -> times == 0);
    assertThat(surplus).as("rows too many or too few in the sink%n%s", context).isEmpty();
  }

  /** Which of 0.0 and -0.0 stands for a group is left open. */
  private static void count(Result rows, int sign, Map<List<String>, Integer> counts) {
    try (rows) {
      rows.text()
          .map(row -> Lists.map(row, cell -> "-0.0".equals(cell) ? "0.0" : cell))
          .forEach(row -> counts.merge(row, sign, Integer::sum));
    }
  }

  static List<List<Object>> stored(Node node) {
    try (Result result = node.stored()) {
      return result.values().collect(Collectors.toList());
    }
  }

  static List<Object> row(Object... cells) {
    return Arrays.asList(cells);
  }
}
