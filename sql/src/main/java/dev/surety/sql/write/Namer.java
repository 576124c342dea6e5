package dev.surety.sql.write;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Hands out quoted names that differ from each other, without regard to case. */
final class Namer {
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> suffixes = new HashMap<>();
  private final String separator;
  private final Predicate<String> forbidden;

  /** A namer that also avoids each name whose folded form {@code forbidden} accepts. */
  Namer(String separator, Predicate<String> forbidden) {
    this.separator = separator;
    this.forbidden = forbidden;
  }

  /** A name for each column, by which it can be read from outside its SELECT. */
  static List<String> of(List<Column> columns) {
    Namer namer = new Namer(":", name -> false);
    return Lists.map(columns, column -> namer.next(column.name()));
  }

  /** The wish if it is free, else the wish with the separator and a number. */
  String next(String wish) {
    String stem = wish.isEmpty() ? "column" : wish;
    String name = stem;
    while (!taken.add(Names.fold(name)) || forbidden.test(Names.fold(name))) {
      name = stem + separator + (suffixes.merge(Names.fold(stem), 1, Integer::sum) + 1);
    }
    return Names.quote(name);
  }
}
