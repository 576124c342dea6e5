package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The facts of UNION ALL: what all branches share, and under a selector what each has alone. */
final class Unions {
  /** With more branches, nothing is kept of each alone, and they are not compared in pairs. */
  private static final int MAX_BRANCHES = 32;

  private final List<Column> columns;
  private final List<RelationFacts> branches;
  private final Column branch = new Column("branch", Type.INTEGER);

  /** For each column, its set in each branch. */
  private final List<List<ValueSet>> sets = new ArrayList<>();

  private Unions(List<Column> columns, List<RelationFacts> branches) {
    this.columns = columns;
    this.branches = branches;
    for (int i = 0; i < columns.size(); i++) {
      int position = i;
      sets.add(Lists.map(branches, each -> each.values(each.columns.get(position))));
    }
  }

  static RelationFacts of(List<Column> columns, List<RelationFacts> all, Analysis analysis) {
    List<RelationFacts> branches = Lists.filter(all, each -> !each.row.impossible);
    if (branches.size() <= 1) {
      return (branches.isEmpty() ? all : branches).get(0).as(columns, analysis);
    }
    return new Unions(columns, branches).build(analysis);
  }

  private RelationFacts build(Analysis analysis) {
    Draft draft =
        Draft.of(
            analysis,
            columns,
            Lists.map(sets, each -> each.stream().reduce(ValueSet::union).orElseThrow()));
    List<Literal> numbers = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      numbers.add(Literal.of(Type.INTEGER, i));
    }
    draft.addSelector(branch, ValueSet.of(Type.INTEGER, numbers));
    if (branches.size() <= MAX_BRANCHES) {
      for (int i = 0; i < branches.size(); i++) {
        addBranch(draft, branches.get(i), Exprs.compare("=", branch, numbers.get(i)));
      }
    }
    sharedKeys().forEach(key -> draft.key(Lists.concat(key, List.of(branch))));
    draft.depend(Lists.map(tags(), tag -> Dependency.of(tag, branch)));
    return draft
        .count(
            branches.stream().map(RelationFacts::minRows).reduce(0L, Counts::plus),
            branches.stream().map(RelationFacts::maxRows).reduce(0L, Counts::plus))
        .build();
  }

  private void addBranch(Draft draft, RelationFacts original, Expr chosen) {
    RelationFacts rows = original.as(columns, draft.row.analysis);
    List<Expr> guard = List.of(chosen);
    Map<Expr, ValueSet> repeated = new LinkedHashMap<>();
    for (Column column : Lists.filter(columns, rows.row.aliases::containsKey)) {
      repeated.put(Exprs.notDistinct(column, rows.row.root(column)), Sets.TRUE);
    }
    draft.row(draft.row.plus(Map.of(), rows.row.plus(repeated, List.of()).under(chosen)));
    draft
        .adoptColumnsOf(rows)
        .depend(List.of(Dependency.ofRow(draft.identity, List.of(rows.identity))))
        .depend(Lists.map(rows.dependencies, each -> each.under(guard)))
        .key(guard, List.of(rows.identity))
        .limit(guard, original.maxRows())
        .include(Lists.map(rows.inclusions, each -> each.under(guard)))
        .cover(Lists.map(rows.covers, each -> each.withGuard(Lists.concat(guard, each.guard))));
  }

  /** Lists of columns that are a key within each branch. */
  private Set<List<Column>> sharedKeys() {
    Set<List<Column>> candidates = new LinkedHashSet<>();
    Set<Column> merged = new LinkedHashSet<>();
    for (RelationFacts each : branches) {
      if (each.keys().isEmpty()) {
        return Set.of();
      }
      Map<Column, Column> names = Plans.pair(each.columns, columns);
      List<List<Column>> keys = Lists.map(each.keys(), key -> Lists.map(key, names::get));
      merged.addAll(keys.get(0));
      if (candidates.size() < MAX_BRANCHES) {
        candidates.addAll(keys);
      }
    }
    for (RelationFacts each : branches) {
      Map<Column, Column> names = Plans.pair(columns, each.columns);
      candidates.removeIf(key -> !each.isKey(Terms.rename(key, names)));
    }
    candidates.add(List.copyOf(merged));
    return candidates;
  }

  /** Lists of columns on which rows of different branches never all agree. */
  private Set<List<Column>> tags() {
    Set<List<Column>> tags = new LinkedHashSet<>();
    if (branches.size() > MAX_BRANCHES) {
      for (int i = 0; i < columns.size(); i++) {
        if (Leaves.areDistinctConstants(Lists.map(sets.get(i), List::of))) {
          tags.add(List.of(columns.get(i)));
        }
      }
      return tags;
    }
    int pairs = branches.size() * (branches.size() - 1) / 2;
    BitSet together = new BitSet();
    List<Column> needed = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      BitSet separated = separatedPairs(sets.get(i));
      int before = together.cardinality();
      if (separated.cardinality() == pairs) {
        tags.add(List.of(columns.get(i)));
        continue;
      }
      together.or(separated);
      if (together.cardinality() > before) {
        needed.add(columns.get(i));
      }
    }
    if (together.cardinality() == pairs) {
      tags.add(needed);
    }
    return tags;
  }

  private static BitSet separatedPairs(List<ValueSet> values) {
    BitSet separated = new BitSet();
    for (int first = 0; first < values.size(); first++) {
      for (int second = 0; second < first; second++) {
        separated.set(
            first * values.size() + second,
            Sets.areDisjoint(values.get(first), values.get(second)));
      }
    }
    return separated;
  }
}
