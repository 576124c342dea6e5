package dev.surety.core.facts;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds computed columns to rows. */
final class Projections {
  private Projections() {}

  static RelationFacts project(RelationFacts input, List<Assignment> assignments) {
    return define(input.draft(), assignments)
        .show(Lists.map(assignments, Assignment::column))
        .build();
  }

  /** Adds columns that hold the very values of their expressions. */
  static Draft define(Draft draft, List<Assignment> assignments) {
    return assignments.isEmpty() ? draft : define(draft, assignments, true);
  }

  /** Adds columns that are merely equal to their expressions, as the keys of a group are. */
  static Draft defineEqual(Draft draft, List<Assignment> assignments) {
    return define(draft, assignments, false);
  }

  private static Draft define(Draft draft, List<Assignment> assignments, boolean exact) {
    RowFacts row = draft.row;
    Map<Column, Column> aliases = new HashMap<>();
    Map<Expr, ValueSet> definitions = new LinkedHashMap<>();
    List<Dependency> dependencies = new ArrayList<>();
    List<Column> added = new ArrayList<>();
    List<ValueSet> sets = new ArrayList<>();
    for (Assignment each : assignments) {
      Column column = each.column();
      Expr value = row.resolve(each.value());
      boolean plain = column.type().equalMeansIdentical();
      if (column.equals(each.value())) {
        continue;
      }
      if ((exact || plain) && value instanceof Column && draft.own.contains(value)) {
        aliases.put(column, (Column) value);
        continue;
      }
      added.add(column);
      sets.add(row.values(value));
      if (Terms.isStable(value)) {
        definitions.put(Exprs.notDistinct(column, value), Sets.TRUE);
        if (exact && !plain) {
          dependencies.add(new Dependency(List.of(), List.of(value), List.of(column), true));
        }
      }
    }
    draft.row(row.withAliases(aliases));
    if (added.isEmpty()) {
      return draft;
    }
    draft.add(added, sets).depend(dependencies);
    return draft.row(draft.row.plus(definitions, List.of()));
  }
}
