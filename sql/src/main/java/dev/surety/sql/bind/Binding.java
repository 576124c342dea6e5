package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A table of a FROM under the names by which the query knows it and its columns. */
final class Binding {
  private final String alias;
  private final String schema;
  private final List<String> names;
  private final List<Column> columns;
  private final Map<String, Integer> places = new HashMap<>();

  /** A table that is not stored, or that has an alias, has an empty schema. */
  Binding(String alias, String schema, List<String> names, List<Column> columns) {
    this.alias = Names.fold(alias);
    this.schema = Names.fold(schema);
    this.names = distinct(names);
    this.columns = columns;
    for (String name : this.names) {
      places.put(Names.fold(name), places.size());
    }
  }

  /** A stored table under its own name. */
  static Binding of(String tableName, List<String> names, List<Column> columns) {
    int dot = tableName.lastIndexOf('.');
    String schema = dot < 0 ? "main" : tableName.substring(0, dot);
    return new Binding(tableName.substring(dot + 1), schema, names, columns);
  }

  /** The names with repeats numbered, as DuckDB does: a, a_1, a_2. */
  static List<String> distinct(List<String> names) {
    Map<String, Integer> nextNumber = new HashMap<>();
    List<String> result = new ArrayList<>();
    for (String name : names) {
      String folded = Names.fold(name);
      String suffix = "";
      while (nextNumber.containsKey(folded + suffix)) {
        suffix = "_" + (nextNumber.merge(folded, 1, Integer::sum) - 1);
      }
      nextNumber.put(folded + suffix, 1);
      result.add(name + suffix);
    }
    return result;
  }

  /** {@code names} with the first ones replaced. */
  static List<String> renamed(List<String> names, List<String> aliases) {
    int count = Math.min(names.size(), aliases.size());
    return Lists.concat(aliases.subList(0, count), names.subList(count, names.size()));
  }

  /** The same names for other columns, without those that have no other. */
  Binding over(Map<Column, Column> others) {
    List<String> keptNames = new ArrayList<>();
    List<Column> kept = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column other = others.get(columns.get(i));
      if (other != null) {
        keptNames.add(names.get(i));
        kept.add(other);
      }
    }
    return new Binding(alias, schema, keptNames, kept);
  }

  String alias() {
    return alias;
  }

  List<String> names() {
    return names;
  }

  List<Column> columns() {
    return columns;
  }

  /** Whether a table's name, or a schema's and a table's, stands for this one. */
  boolean isCalled(List<String> path) {
    return Names.fold(path.get(path.size() - 1)).equals(alias)
        && (path.size() == 1 || (path.size() == 2 && Names.fold(path.get(0)).equals(schema)));
  }

  boolean has(String foldedName) {
    return places.containsKey(foldedName);
  }

  /** A reference to a column that it has. */
  Node column(String foldedName, int position) {
    int place = Objects.requireNonNull(places.get(foldedName));
    return Nodes.resolved(columns.get(place), names.get(place), position);
  }
}
