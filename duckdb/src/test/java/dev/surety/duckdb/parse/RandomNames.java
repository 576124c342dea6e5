package dev.surety.duckdb.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Random queries in which a few names serve as columns, aliases and outer columns at once. */
final class RandomNames {
  private static final List<String> NAMES = List.of("a", "a", "b", "b", "id", "id", "p", "A", "w");

  private final Random random;

  RandomNames(Random random) {
    this.random = random;
  }

  String query() {
    return select(1 + random.nextInt(3), true);
  }

  private String select(int width, boolean outermost) {
    boolean grouped = random.nextInt(3) == 0;
    List<String> items = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      items.add(value(grouped, outermost) + (random.nextBoolean() ? " AS " + pick(NAMES) : ""));
    }
    return "SELECT "
        + maybe(8, () -> "DISTINCT ")
        + String.join(", ", items)
        + " FROM "
        + (outermost ? from() : pick(List.of("u", "v", "(SELECT 2 AS b) q")))
        + maybe(3, () -> " WHERE " + value(false, outermost) + " > 1")
        + (grouped
            ? " GROUP BY " + keys() + maybe(2, () -> " HAVING " + value(true, false) + " > 1")
            : "")
        + maybe(
            6, () -> " QUALIFY rank() OVER (ORDER BY " + value(grouped, false) + ") <= " + name())
        + (outermost
            ? maybe(
                2,
                () -> " ORDER BY " + value(grouped, false) + " DESC" + ordinals(width) + " LIMIT 2")
            : "");
  }

  private static String ordinals(int width) {
    return IntStream.rangeClosed(1, width).mapToObj(i -> ", " + i).collect(Collectors.joining());
  }

  private String from() {
    String join = pick(List.of("", "LEFT", "RIGHT", "FULL", "SEMI")) + " JOIN";
    return pick(
        List.of(
            "t",
            "t",
            "t " + join + " v USING (id)",
            "t "
                + join
                + " u USING (id, a) "
                + pick(List.of("", "FULL", "RIGHT"))
                + " JOIN v USING (id)",
            "t, (" + select(1, false) + ") q"));
  }

  private String keys() {
    String keys = value(false, false) + ", " + name();
    return pick(
        List.of("ALL", "1", name(), "1, " + name(), keys, "a, b, id", "ROLLUP (" + keys + ")"));
  }

  private String value(boolean grouped, boolean nests) {
    switch (random.nextInt(8)) {
      case 0:
        return name() + " + 1";
      case 1:
        return name() + " - " + name();
      case 2:
      case 3:
        return grouped ? "sum(" + name() + ")" : "-" + name();
      case 4:
        return nests ? "(SELECT max(z) FROM (" + select(1, false) + ") s(z))" : "t." + pick(NAMES);
      default:
        return name();
    }
  }

  private String name() {
    return pick(NAMES);
  }

  private String maybe(int oneIn, Supplier<String> text) {
    return random.nextInt(oneIn) == 0 ? text.get() : "";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
