package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.value.ValueSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Forgets the hidden columns of a relation once its facts grow large. Shared plans are summarised
 * before each use, so facts stay small however deeply CTEs and models are stacked.
 */
final class Summary {
  /** How many facts and hidden columns a relation may have besides one for each visible column. */
  private static final int MAX_SIZE = 250;

  /** How many facts of one kind a summary keeps: the earliest and the latest. */
  private static final int MAX_KEPT = 48;

  private final RelationFacts rows;
  private final Set<Column> kept;

  private Summary(RelationFacts rows) {
    this.rows = rows;
    this.kept = new LinkedHashSet<>(Lists.map(rows.columns, rows.row::root));
    kept.retainAll(rows.own);
    kept.add(rows.identity);
  }

  static RelationFacts of(RelationFacts rows) {
    int size =
        rows.row.sets.size()
            + rows.row.implications.stream().mapToInt(each -> each.then.size()).sum()
            + rows.dependencies.size()
            + rows.inclusions.size()
            + rows.covers.size();
    return size <= MAX_SIZE + rows.columns.size() ? rows : always(rows);
  }

  /** The facts of the visible columns alone. */
  static RelationFacts always(RelationFacts rows) {
    return new Summary(rows).build();
  }

  private RelationFacts build() {
    Draft draft = rows.draft().count(rows.minRows(), rows.maxRows());
    draft.own = kept;
    draft.selectors = List.of();
    draft.dependencies = few(Lists.flatMap(rows.dependencies, this::restrict));
    draft.inclusions = few(Lists.flatMap(rows.inclusions, this::restrict));
    draft.covers = few(Lists.map(rows.covers, this::restrict));
    draft.row(
        new RowFacts(
            rows.row.analysis,
            rows.row.aliases,
            fewComputed(restrict(rows.row.sets)),
            few(Lists.flatMap(rows.row.implications, this::restrict)),
            rows.row.impossible));
    draft.depend(List.of(Dependency.ofRow(rows.identity, List.copyOf(kept))));
    rows.keys().forEach(draft::key);
    return draft.build();
  }

  private static <T> List<T> few(List<T> facts) {
    int size = facts.size();
    return size <= MAX_KEPT
        ? facts
        : Lists.concat(facts.subList(0, MAX_KEPT / 2), facts.subList(size - MAX_KEPT / 2, size));
  }

  /**
   * Each model of a long chain may add a condition, and every later one would go through them all.
   */
  private static Map<Expr, ValueSet> fewComputed(Map<Expr, ValueSet> sets) {
    Set<Expr> computed =
        new HashSet<>(few(Lists.filter(sets.keySet(), expr -> !(expr instanceof Column))));
    sets.keySet().removeIf(expr -> !(expr instanceof Column) && !computed.contains(expr));
    return sets;
  }

  private boolean isForgotten(Column column) {
    return rows.owns(column) && !kept.contains(column);
  }

  private boolean isKept(Expr expr) {
    return !Terms.reads(expr, this::isForgotten);
  }

  private Map<Expr, ValueSet> restrict(Map<Expr, ValueSet> sets) {
    Map<Expr, ValueSet> result = new LinkedHashMap<>(sets);
    result.keySet().removeIf(expr -> !isKept(expr));
    return result;
  }

  private List<Implication> restrict(Implication fact) {
    List<Expr> guard = rows.row.open(fact.guard);
    return guard.isEmpty() || Terms.anyReads(guard, this::isForgotten)
        ? List.of()
        : List.of(new Implication(guard, restrict(fact.then)));
  }

  private List<Dependency> restrict(Dependency fact) {
    List<Expr> guard = rows.row.open(fact.guard);
    if (fact.from.contains(rows.identity)
        || Terms.anyReads(Lists.concat(guard, fact.from), this::isForgotten)) {
      return List.of();
    }
    List<Expr> to = Lists.filter(fact.to, this::isKept);
    return to.isEmpty() ? List.of() : List.of(new Dependency(guard, fact.from, to, fact.exact));
  }

  private List<Inclusion> restrict(Inclusion fact) {
    List<Expr> guard = rows.row.open(fact.guard);
    Map<Expr, Expr> values = new LinkedHashMap<>(fact.values);
    values.values().removeIf(value -> !isKept(value));
    return values.isEmpty() || Terms.anyReads(guard, this::isForgotten)
        ? List.of()
        : List.of(new Inclusion(guard, fact.table, values));
  }

  private Cover restrict(Cover fact) {
    Cover part = fact.restrict(kept::contains);
    return fact.isOneToOne(rows)
        ? new Cover(List.of(), fact.table, part.columns, rows.identity)
        : part;
  }
}
