package dev.surety.duckdb.source;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The names that a file gives its columns. */
final class Header {
  private final List<String> names;
  private final Map<String, List<Integer>> byName = new HashMap<>();
  private final Map<String, List<Integer>> byLetters = new HashMap<>();

  Header(List<String> names) {
    this.names = List.copyOf(names);
    for (int i = 0; i < names.size(); i++) {
      byName.computeIfAbsent(fold(names.get(i)), name -> new ArrayList<>()).add(i);
      byLetters.computeIfAbsent(letters(names.get(i)), name -> new ArrayList<>()).add(i);
    }
  }

  /** The places of a column's name, in any letter case. */
  List<Integer> find(Column column) {
    return byName.getOrDefault(fold(column.name()), List.of());
  }

  /**
   * The places of each column. "Unit Price" stands for {@code unit_price} too, if that name is not
   * there and no other column claims it.
   */
  List<List<Integer>> find(List<Column> columns) {
    Set<Integer> claimed = new HashSet<>(Lists.flatMap(columns, this::find));
    return Lists.map(
        columns,
        column ->
            find(column).isEmpty()
                ? Lists.filter(
                    byLetters.getOrDefault(letters(column.name()), List.of()), claimed::add)
                : find(column));
  }

  /** The one place of each column, or else a complaint about the file. */
  List<Integer> bind(List<Column> columns, Function<String, RunException> complaint) {
    return Lists.zip(
        columns,
        find(columns),
        (column, places) -> {
          if (places.isEmpty()) {
            throw complaint.apply(lacks(column));
          }
          if (places.size() > 1) {
            throw complaint.apply("there is more than one column named " + column);
          }
          return places.get(0);
        });
  }

  /** The one place of each column in what messages call {@code label}. */
  List<Integer> bind(List<Column> columns, String label) {
    return bind(
        columns, cause -> new RunException(RunException.Kind.BAD_INPUT, label + ": " + cause));
  }

  /** Says that a column is missing, and what is there instead. */
  String lacks(Column column) {
    return "there is no column "
        + column
        + " among "
        + Conversion.show(String.join(", ", names))
        + didYouMean(column.name(), names);
  }

  static String didYouMean(String name, List<String> candidates) {
    return Names.nearest(name, candidates).map(near -> "; did you mean " + near + "?").orElse("");
  }

  private static String fold(String name) {
    return Names.fold(name.strip());
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\h_-]", "");
  }
}
