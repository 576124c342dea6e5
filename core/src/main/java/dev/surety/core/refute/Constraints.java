package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes worlds meet those preconditions on sources that can be tested without the engine. */
final class Constraints {
  private static final int PASSES = 4;

  private final Map<Column, List<RowRule>> byColumn = new HashMap<>();
  private final List<RowRule> rowRules = new ArrayList<>();
  private final List<Constraint> constraints = new ArrayList<>();
  private final List<UniqueRule> keys = new ArrayList<>();
  private final List<ReferenceRule> references = new ArrayList<>();
  private final Map<Table, Long> limits = new HashMap<>();
  private final Set<Clause> assured = new HashSet<>();

  Constraints(Scope scope) {
    for (Table source : scope.sources()) {
      QuickCheck check = new QuickCheck(source.columns());
      for (Clause clause : scope.preconditions().getOrDefault(source, List.of())) {
        boolean exact =
            clause instanceof RowCondition
                ? addRowRules(source, (RowCondition) clause, check)
                : add(source, clause, scope);
        if (exact) {
          assured.add(clause);
        }
      }
    }
  }

  /** Returns whether the rules say all that the clause does. */
  private boolean addRowRules(Table source, RowCondition clause, QuickCheck check) {
    boolean exact = true;
    for (Expr conjunct : Exprs.conjuncts(clause.condition())) {
      RowRule rule = new RowRule(source, clause.where(), conjunct, check);
      exact &= rule.isExact();
      rowRules.add(rule);
      if (rule.columns().size() == 1) {
        byColumn.computeIfAbsent(rule.columns().get(0), key -> new ArrayList<>()).add(rule);
      } else {
        constraints.add(rule);
      }
    }
    return exact;
  }

  /** Returns whether what it adds says all that the clause does. */
  private boolean add(Table source, Clause clause, Scope scope) {
    RowKey key = RowKey.of(source, clause.where(), clause.operands());
    boolean allRows = clause.where().equals(Literal.TRUE);
    if (key == null) {
      return false;
    }
    if (clause instanceof MaxRows && allRows) {
      limits.merge(source, ((MaxRows) clause).limit(), Math::min);
    } else if (clause instanceof Unique) {
      UniqueRule rule = new UniqueRule(source, key);
      constraints.add(rule);
      keys.addAll(allRows ? List.of(rule) : List.of());
    } else if (clause instanceof Disjoint) {
      constraints.add(new DisjointRule(source, key));
    } else if (clause instanceof References) {
      Table target = ((References) clause).target();
      RowKey targetKey = RowKey.of(target, Literal.TRUE, ((References) clause).targetKey());
      if (targetKey == null || !scope.sources().contains(target)) {
        return false;
      }
      ReferenceRule rule = new ReferenceRule(source, key, target, targetKey);
      constraints.add(rule);
      references.add(rule);
    } else {
      return false;
    }
    return key.isExact();
  }

  /** Whether only the engine can tell that a world which was {@link #prune}d meets the clause. */
  boolean needsEngine(Clause clause) {
    return !assured.contains(clause);
  }

  /** The rules that speak of this column alone. */
  List<RowRule> on(Column column) {
    return byColumn.getOrDefault(column, List.of());
  }

  /** The rules that know nothing until they learn it from the engine. */
  List<RowRule> undecided() {
    return Lists.filter(rowRules, rule -> !rule.isExact() && !rule.columns().isEmpty());
  }

  /** Whether two rows of a table, of which some cells are not known, must be the same row. */
  boolean identifies(Table table, Map<Column, Literal> first, Map<Column, Literal> second) {
    return keys.stream()
        .anyMatch(key -> key.table().equals(table) && key.identifies(first, second));
  }

  /**
   * Changes and adds rows until they meet the constraints, and removes those that still do not.
   *
   * @param wary whether to change rows that are only likely to break one
   */
  World mend(Draft draft, Palette palette, boolean wary) {
    for (int pass = 0; pass < PASSES; pass++) {
      boolean changed = false;
      for (Constraint constraint : constraints) {
        for (int row : wary ? constraint.suspects(draft) : constraint.offenders(draft)) {
          constraint.mend(draft, row, palette);
          changed = true;
        }
      }
      if (!changed) {
        break;
      }
    }
    return prune(draft, palette.fields());
  }

  /** Lets rows whose parents were removed stay, with another parent or with none. */
  void releaseOrphans(Draft draft, Fields fields) {
    references.forEach(rule -> rule.release(draft, fields));
  }

  /** Removes the rows that break a constraint, and then those that depended on them. */
  World prune(Draft draft, Fields fields) {
    for (Table source : fields.sources()) {
      List<List<Literal>> rows = draft.rows(source);
      rows.removeIf(row -> !admits(fields.of(source), row));
      long limit = limits.getOrDefault(source, Long.MAX_VALUE);
      rows.subList((int) Math.min(limit, rows.size()), rows.size()).clear();
    }
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Constraint constraint : constraints) {
        List<Integer> offenders = constraint.offenders(draft);
        for (int i = offenders.size() - 1; i >= 0; i--) {
          draft.rows(constraint.table()).remove((int) offenders.get(i));
          changed = true;
        }
      }
    }
    return draft.finish();
  }

  private static boolean admits(List<Field> fields, List<Literal> row) {
    for (Field field : fields) {
      if (!field.admits(row.get(field.index()))) {
        return false;
      }
    }
    return true;
  }
}
