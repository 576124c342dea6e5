package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Columns that belong together, directly or by way of others. */
final class Links {
  private final Map<Column, Column> parents = new HashMap<>();

  /** Links those of the columns that can hold the same values. */
  void link(Collection<Column> columns) {
    Map<Object, Column> firsts = new HashMap<>();
    for (Column column : columns) {
      Column first = leader(firsts.computeIfAbsent(family(column.type()), key -> column));
      Column other = leader(column);
      if (!first.equals(other)) {
        parents.put(other, first);
      }
    }
  }

  /** The one column that stands for all that are linked to this one. */
  Column leader(Column column) {
    Column leader = column;
    for (Column parent = parents.get(leader); parent != null; parent = parents.get(leader)) {
      leader = parent;
    }
    return leader;
  }

  private static Type family(Type type) {
    if (type.isNumeric()) {
      return Type.DOUBLE;
    }
    return type.isTemporal() ? Type.TIMESTAMP : type;
  }
}
