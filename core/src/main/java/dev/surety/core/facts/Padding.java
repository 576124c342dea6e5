package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** Adds the facts of a side of an outer join, whose columns are all NULL where it has no row. */
final class Padding {
  private Padding() {}

  /**
   * Adds a side to the draft of a join.
   *
   * @param present the selector that is TRUE where the side has a row
   * @param rows the facts of the join's rows in which it does
   * @param other the side, if any, that every row has, and whose facts come first in {@code rows}
   */
  static void pad(
      Draft draft,
      RelationFacts side,
      Column present,
      RelationFacts rows,
      @Nullable RelationFacts other) {
    Map<Expr, ValueSet> padded = new LinkedHashMap<>();
    Map<Expr, ValueSet> nulls = new LinkedHashMap<>();
    for (Column column : side.own) {
      padded.put(column, rows.values(column).withNull(true));
      nulls.put(column, Sets.onlyNull(column.type()));
    }
    Map<Expr, ValueSet> sets = new LinkedHashMap<>(rows.row.sets);
    List<Implication> implications = side.row.implications;
    if (other != null) {
      sets.entrySet().removeIf(each -> each.getValue().equals(other.row.sets.get(each.getKey())));
    }
    List<Implication> cases =
        Lists.concat(
            List.of(
                new Implication(List.of(present), sets),
                new Implication(List.of(Exprs.not(present)), nulls)),
            Lists.map(implications, each -> each.under(present)));
    draft.row(draft.row.plus(padded, cases).withAliases(side.row.aliases));
    draft.include(Lists.map(side.inclusions, each -> each.under(List.of(present))));
    draft.depend(dependencies(side, present, rows));
  }

  /**
   * A dependency of the side's columns survives among rows that agree on being padded, since padded
   * rows all agree on those columns.
   */
  private static List<Dependency> dependencies(
      RelationFacts side, Column present, RelationFacts rows) {
    List<Dependency> result = new ArrayList<>();
    Set<Column> premises = new LinkedHashSet<>(List.of(side.identity));
    for (Dependency each : Lists.concat(rows.dependencies, rows.equalities().dependencies())) {
      if (Terms.anyReads(each.to, side::owns) && !Terms.anyReads(each.to, c -> !side.owns(c))) {
        result.add(each.withGuard(rows.row.open(each.guard)).given(present));
        each.from.forEach(expr -> premises.addAll(Plans.columnsOf(expr)));
      }
    }
    if (rows.rowBound <= 1) {
      result.add(Dependency.of(List.of(present), side.identity));
    }
    for (Column column : Lists.filter(premises, side::owns)) {
      ValueSet values = rows.values(column);
      if (!values.mayBeNull()) {
        result.add(Dependency.of(List.of(column), present));
      }
      if (values.single() != null) {
        result.add(Dependency.of(List.of(present), column));
      }
    }
    return result;
  }
}
