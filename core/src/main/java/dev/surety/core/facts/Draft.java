package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@link RelationFacts} in the making. It replaces its collections and never changes one. */
final class Draft {
  List<Column> columns = List.of();
  Set<Column> own = Set.of();
  Column identity;
  List<Column> selectors = List.of();
  RowFacts row;
  List<Dependency> dependencies = List.of();
  List<Inclusion> inclusions = List.of();
  List<Cover> covers = List.of();
  long minRows;
  long maxRows = Counts.UNBOUNDED;

  /** Any number of rows with no columns. */
  Draft(Analysis analysis) {
    identity = new Column("row", Type.BIGINT);
    own = Set.of(identity);
    row = RowFacts.unknown(analysis).plus(Map.of(identity, present(identity)), List.of());
  }

  Draft(RelationFacts rows) {
    columns = rows.columns;
    own = rows.own;
    identity = rows.identity;
    selectors = rows.selectors;
    row = rows.row;
    dependencies = rows.dependencies;
    inclusions = rows.inclusions;
    covers = rows.covers;
    minRows = rows.minRows();
    maxRows = rows.rowBound;
  }

  /** Rows of which only the values of each column are known. */
  static Draft of(Analysis analysis, List<Column> columns, List<ValueSet> sets) {
    return new Draft(analysis).add(columns, sets).show(columns);
  }

  private static ValueSet present(Column column) {
    return ValueSet.any(column.type()).withNull(false);
  }

  RelationFacts build() {
    return new RelationFacts(this);
  }

  Draft show(List<Column> visible) {
    columns = visible;
    return this;
  }

  Draft row(RowFacts facts) {
    row = facts;
    return this;
  }

  Draft count(long min, long max) {
    minRows = min;
    maxRows = max;
    return this;
  }

  /** Any of the rows may be missing. */
  Draft some() {
    minRows = 0;
    covers = List.of();
    return this;
  }

  /** Gives each row more columns. One that has no value, since it must raise, may have any. */
  Draft add(List<Column> added, List<ValueSet> sets) {
    Map<Expr, ValueSet> values = new LinkedHashMap<>();
    for (int i = 0; i < added.size(); i++) {
      ValueSet set = sets.get(i);
      values.put(added.get(i), set.isEmpty() ? ValueSet.any(set.type()) : set);
    }
    row = row.plus(values, List.of());
    return adopt(added).depend(List.of(Dependency.ofRow(identity, added)));
  }

  Draft adopt(Collection<Column> added) {
    own = new LinkedHashSet<>(Lists.concat(own, added));
    return this;
  }

  Draft addSelector(Column selector, ValueSet values) {
    selectors = Lists.concat(selectors, List.of(selector));
    return add(List.of(selector), List.of(values));
  }

  /** Takes over the columns of other rows, but none of their facts. */
  Draft adoptColumnsOf(RelationFacts other) {
    selectors = Lists.concat(selectors, other.selectors);
    return adopt(other.own);
  }

  /** Makes each row a new one, which stands for one row of each of these identities. */
  Draft descendFrom(List<Column> parents) {
    identity = identity.fresh();
    row = row.plus(Map.of(identity, present(identity)), List.of());
    return adopt(List.of(identity)).depend(List.of(Dependency.ofRow(identity, parents)));
  }

  Draft depend(List<Dependency> added) {
    dependencies = Lists.concat(dependencies, added);
    return this;
  }

  Draft key(List<Expr> guard, List<? extends Expr> key) {
    return depend(List.of(Dependency.of(row.resolve(key), identity).under(guard)));
  }

  Draft key(List<? extends Expr> key) {
    return key(List.of(), key);
  }

  /** At most so many rows meet a guard: they can be numbered by a column with so many values. */
  Draft limit(List<Expr> guard, long limit) {
    if (limit == Counts.UNBOUNDED) {
      return this;
    }
    Column place = new Column("place", Type.BIGINT);
    add(List.of(place), List.of(ValueSet.of(Type.BIGINT, Range.of(1, Math.max(limit, 1)))));
    return key(guard, List.of(place));
  }

  Draft include(List<Inclusion> added) {
    inclusions = Lists.concat(inclusions, added);
    return this;
  }

  Draft cover(List<Cover> added) {
    covers = Lists.concat(covers, added);
    return this;
  }
}
