package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Clauses by table, with no two that say the same. Immutable. */
final class Preconditions {
  static final Preconditions NONE = new Preconditions(Map.of());

  private final Map<Table, List<Clause>> byTable;

  private Preconditions(Map<Table, List<Clause>> byTable) {
    this.byTable = byTable;
  }

  static Preconditions of(Map<Table, List<Clause>> clauses) {
    return NONE.plus(new Preconditions(clauses));
  }

  static Preconditions of(Table table, Clause clause) {
    return new Preconditions(Map.of(table, List.of(clause)));
  }

  Preconditions plus(Preconditions more) {
    if (more.isEmpty() || more == this) {
      return this;
    }
    Map<Table, List<Clause>> both = new LinkedHashMap<>(byTable);
    more.byTable.forEach(
        (table, clauses) -> {
          Set<Object> known = new HashSet<>(Lists.map(on(table), Clause::statement));
          List<Clause> added = Lists.filter(clauses, clause -> known.add(clause.statement()));
          if (!added.isEmpty()) {
            both.put(table, Lists.concat(on(table), added));
          }
        });
    return new Preconditions(Collections.unmodifiableMap(both));
  }

  Preconditions filter(BiPredicate<Table, Clause> keep) {
    Map<Table, List<Clause>> kept = new LinkedHashMap<>();
    byTable.forEach(
        (table, clauses) ->
            kept.put(table, Lists.filter(clauses, clause -> keep.test(table, clause))));
    kept.values().removeIf(List::isEmpty);
    return new Preconditions(Collections.unmodifiableMap(kept));
  }

  List<Clause> on(Table table) {
    return byTable.getOrDefault(table, List.of());
  }

  Set<Table> tables() {
    return byTable.keySet();
  }

  List<Clause> clauses() {
    return Lists.flatMap(byTable.values(), clauses -> clauses);
  }

  boolean isEmpty() {
    return byTable.isEmpty();
  }

  Map<Table, List<Clause>> asMap() {
    return byTable;
  }
}
