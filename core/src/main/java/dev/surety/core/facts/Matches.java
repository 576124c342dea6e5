package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Shows that rows have a match elsewhere: what one side is included in, the other covers. */
final class Matches {
  /** The longest chain of references that is followed. */
  private static final int MAX_HOPS = 4;

  private Matches() {}

  /** Whether each row with no NULL in {@code key} equals some row of the others on theirs. */
  static boolean exist(
      RelationFacts rows, List<Expr> key, RelationFacts others, List<Expr> otherKey) {
    List<Expr> theirs = others.row.resolve(otherKey);
    List<Cover> covers =
        Lists.filter(
            others.covers,
            cover -> !Terms.anyReads(theirs, column -> !cover.columns.containsKey(column)));
    if (covers.isEmpty()
        || !Terms.areStable(Lists.concat(key, otherKey))
        || key.stream().anyMatch(each -> each.type().isNested())) {
      return false;
    }
    RelationFacts present = withoutNulls(rows, key);
    List<Expr> ours = rows.row.resolve(key);
    Set<Table> tables = new HashSet<>(Lists.map(covers, cover -> cover.table));
    Set<Column> deciding = new HashSet<>();
    for (Inclusion inclusion : Lists.filter(rows.inclusions, each -> tables.contains(each.table))) {
      inclusion.guard.forEach(condition -> deciding.addAll(Plans.columnsOf(condition)));
    }
    return Cases.all(
        present,
        deciding::contains,
        each ->
            covers.stream()
                .anyMatch(
                    cover ->
                        isIncluded(
                            each, ours, cover.table, Terms.rename(theirs, cover.columns), 0)));
  }

  private static RelationFacts withoutNulls(RelationFacts rows, List<Expr> key) {
    return rows.narrowed(Exprs.and(rows.row.open(Terms.notNull(key))));
  }

  private static boolean isIncluded(
      RelationFacts rows, List<Expr> key, Table table, List<Expr> target, int hops) {
    for (Inclusion inclusion : rows.inclusions) {
      boolean included =
          inclusion.table.equals(table)
              && rows.row.holds(inclusion.guard)
              && agree(
                  rows,
                  key,
                  Lists.map(target, each -> Optional.ofNullable(inclusion.valueOf(each))));
      if (included || (hops < MAX_HOPS && leadsOn(rows, key, inclusion, table, target, hops))) {
        return true;
      }
    }
    return false;
  }

  private static boolean agree(RelationFacts rows, List<Expr> key, List<Optional<Expr>> values) {
    return !Lists.zip(
            key,
            values,
            (ours, value) -> value.isPresent() && rows.equalities().areEqual(ours, value.get()))
        .contains(false);
  }

  /** Whether the key references a table whose own columns are included in the target. */
  private static boolean leadsOn(
      RelationFacts rows, List<Expr> key, Inclusion via, Table table, List<Expr> target, int hops) {
    // The references of a table that is scanned are already among the facts of its rows.
    if (via.values.size() != key.size() || via.guard.isEmpty() || !rows.row.holds(via.guard)) {
      return false;
    }
    List<Expr> next = new ArrayList<>();
    for (Expr ours : key) {
      via.values.entrySet().stream()
          .filter(pair -> rows.equalities().areEqual(ours, pair.getValue()))
          .findFirst()
          .ifPresent(pair -> next.add(pair.getKey()));
    }
    RelationFacts between =
        next.size() == key.size() ? rows.row.analysis.facts().ofTableIfAtHand(via.table) : null;
    return between != null
        && isIncluded(
            withoutNulls(between, next), between.row.resolve(next), table, target, hops + 1);
  }
}
