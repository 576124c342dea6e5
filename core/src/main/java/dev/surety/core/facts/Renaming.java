package dev.surety.core.facts;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Restates facts in other columns. */
final class Renaming {
  private Renaming() {}

  /** The same rows, in the given columns, sharing no hidden column with the original. */
  static RelationFacts copy(RelationFacts rows, List<Column> visible, Analysis analysis) {
    Map<Column, Column> names = new HashMap<>();
    List<Assignment> repeated = new ArrayList<>();
    for (int i = 0; i < visible.size(); i++) {
      Column root = rows.row.root(rows.columns.get(i));
      if (!rows.owns(root) || names.putIfAbsent(root, visible.get(i)) != null) {
        repeated.add(new Assignment(visible.get(i), names.getOrDefault(root, root)));
      }
    }
    rows.own.forEach(column -> names.computeIfAbsent(column, Column::fresh));
    Draft copy = rename(rows, names, Map.of(), analysis).show(visible);
    return Projections.define(copy, repeated).build();
  }

  /** The facts of a lateral side, with the outer columns named as in the facts of the left. */
  static RelationFacts resolveOuter(RelationFacts right, RelationFacts left) {
    return rename(right, left.row.aliases, right.row.aliases, left.row.analysis).build();
  }

  private static Draft rename(
      RelationFacts rows,
      Map<Column, Column> names,
      Map<Column, Column> aliases,
      Analysis analysis) {
    UnaryOperator<Column> name = column -> names.getOrDefault(column, column);
    Draft draft = rows.draft();
    draft.own = new LinkedHashSet<>(Lists.map(rows.own, name));
    draft.identity = name.apply(rows.identity);
    draft.selectors = Lists.map(rows.selectors, name);
    draft.dependencies = Lists.map(rows.dependencies, each -> each.rename(names));
    draft.inclusions = Lists.map(rows.inclusions, each -> each.rename(names));
    draft.covers = Lists.map(rows.covers, each -> each.rename(names));
    return draft.row(
        new RowFacts(
            analysis,
            aliases,
            Implication.rename(rows.row.sets, names),
            Lists.map(rows.row.implications, each -> each.rename(names)),
            rows.row.impossible));
  }
}
