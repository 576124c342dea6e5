package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.value.ValueSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What holds of each row by itself: the sets in which columns and computed expressions lie.
 *
 * <p>A computed expression that has a set is stable, and does not raise on any of the rows. A
 * column that merely renames another is an alias, and appears in no fact.
 */
final class RowFacts {
  /** How often a new fact is passed along the chain of those already known. */
  private static final int ROUNDS = 6;

  /** In a chain of outer joins each implies all before it, which would make a round quadratic. */
  private static final int CONSEQUENCES_PER_ROUND = 100;

  final Analysis analysis;
  final Map<Column, Column> aliases;
  final Map<Expr, ValueSet> sets;
  final List<Implication> implications;

  /** Whether no row can meet these facts. */
  final boolean impossible;

  RowFacts(
      Analysis analysis,
      Map<Column, Column> aliases,
      Map<Expr, ValueSet> sets,
      List<Implication> implications,
      boolean impossible) {
    this.analysis = analysis;
    this.aliases = aliases;
    this.sets = sets;
    this.implications = implications;
    this.impossible = impossible;
  }

  static RowFacts unknown(Analysis analysis) {
    return new RowFacts(analysis, Map.of(), Map.of(), List.of(), false);
  }

  /** The expression as facts spell it: with no alias. */
  Expr resolve(Expr expr) {
    return Terms.rename(expr, aliases);
  }

  List<Expr> resolve(Collection<? extends Expr> exprs) {
    return Terms.rename(exprs, aliases);
  }

  Column root(Column column) {
    return aliases.getOrDefault(column, column);
  }

  /** A scratch copy of these facts, to which more can be added. */
  Narrowing narrowing() {
    return new Narrowing(this);
  }

  ValueSet values(Expr expr) {
    return narrowing().values(resolve(expr));
  }

  /** Whether each of the conditions is TRUE on every row. */
  boolean holds(List<Expr> conditions) {
    return impossible || conditions.stream().allMatch(each -> Sets.isTrue(values(each)));
  }

  /** The conditions that are not known to be TRUE on every row. */
  List<Expr> open(List<Expr> conditions) {
    return Lists.filter(conditions, each -> !holds(List.of(each)));
  }

  RowFacts where(Expr condition) {
    return assuming(Map.of(resolve(condition), Sets.TRUE), List.of());
  }

  /** These facts and some more, with what follows from both together. */
  RowFacts assuming(Map<Expr, ValueSet> more, List<Implication> added) {
    if (impossible) {
      return this;
    }
    Narrowing row = narrowing();
    more.forEach(row::assume);
    added.forEach(each -> each.apply(row));
    List<Implication> all = added.isEmpty() ? implications : Lists.concat(implications, added);
    for (int round = 0; round < ROUNDS && !row.isImpossible(); round++) {
      Set<Column> changed = row.takeChanged();
      if (changed.isEmpty()) {
        break;
      }
      propagate(row, changed, all, round % 2 == 0);
    }
    Map<Expr, ValueSet> narrowed = new LinkedHashMap<>(sets);
    narrowed.putAll(row.found());
    return new RowFacts(analysis, aliases, narrowed, all, row.isImpossible());
  }

  private void propagate(
      Narrowing row, Set<Column> changed, List<Implication> all, boolean backwards) {
    Predicate<Column> isNews = column -> changed.contains(column) || row.hasChanged(column);
    for (Map<Expr, ValueSet> known : List.of(sets, new LinkedHashMap<>(row.found()))) {
      known.forEach(
          (expr, set) -> {
            if (!(expr instanceof Column) && Terms.reads(expr, isNews)) {
              row.assume(expr, set);
            }
          });
    }
    // A condition is mostly about the latest columns, and news of them travels back down the plan.
    int budget = CONSEQUENCES_PER_ROUND + changed.size();
    for (int i = 0; i < all.size() && budget > 0; i++) {
      Implication each = all.get(backwards ? all.size() - 1 - i : i);
      if (Terms.anyReads(each.guard, isNews) || Terms.anyReads(each.then.keySet(), isNews)) {
        budget -= each.then.size();
        each.apply(row);
      }
    }
  }

  /** These facts and some more, from which nothing is deduced. */
  RowFacts plus(Map<Expr, ValueSet> more, List<Implication> added) {
    Map<Expr, ValueSet> both = new LinkedHashMap<>(sets);
    more.forEach((expr, set) -> both.merge(expr, set, ValueSet::intersect));
    return new RowFacts(analysis, aliases, both, Lists.concat(implications, added), impossible);
  }

  /** The facts of a row of these beside a row of the other's. */
  RowFacts beside(RowFacts other) {
    RowFacts both = plus(other.sets, other.implications).withAliases(other.aliases);
    return other.impossible ? both.contradicted() : both;
  }

  RowFacts withAliases(Map<Column, Column> more) {
    Map<Column, Column> both = new HashMap<>(aliases);
    both.putAll(more);
    return new RowFacts(analysis, both, sets, implications, impossible);
  }

  RowFacts contradicted() {
    return new RowFacts(analysis, aliases, sets, implications, true);
  }

  /** These facts as ones that hold where a condition does. */
  List<Implication> under(Expr condition) {
    return Lists.concat(
        List.of(new Implication(List.of(condition), sets)),
        Lists.map(implications, each -> each.under(condition)));
  }
}
