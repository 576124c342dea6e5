package dev.surety.core.facts;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the clauses that hold of a table into facts. */
final class Assumptions {
  private final Draft draft;
  private final Map<Expr, ValueSet> always = new LinkedHashMap<>();
  private final List<Implication> implications = new ArrayList<>();

  private Assumptions(RelationFacts rows) {
    this.draft = rows.draft();
  }

  static RelationFacts apply(RelationFacts rows, List<Clause> clauses) {
    Assumptions all = new Assumptions(rows);
    for (Clause clause : clauses) {
      if (Terms.isStable(clause.where())
          && !(clause instanceof Unsupported || clause instanceof Deterministic)) {
        all.add(clause);
      }
    }
    return all.draft.row(all.draft.row.assuming(all.always, all.implications)).build();
  }

  /**
   * Stands for a range in a {@link Dependency}: two rows agree on it if their ranges share a point.
   * Since the catalogue does not know the name, nothing follows from its operands.
   */
  static Expr sharedPoint(Expr low, Expr high) {
    return Call.of("shared point", Type.BOOLEAN, low, high);
  }

  private void add(Clause clause) {
    List<Expr> guard = draft.row.resolve(Exprs.conjuncts(clause.where()));
    List<Expr> operands = draft.row.resolve(clause.operands());
    Map<Expr, ValueSet> then = guard.isEmpty() ? always : new LinkedHashMap<>();
    guard.forEach(condition -> noteEvaluated(condition, always));
    operands.forEach(operand -> noteEvaluated(operand, then));
    if (clause instanceof RowCondition) {
      Exprs.conjuncts(operands.get(0)).forEach(condition -> then.put(condition, Sets.TRUE));
    } else if (clause instanceof Disjoint) {
      then.put(Exprs.isNotNull(operands.get(0)), Sets.TRUE);
    }
    if (Terms.areStable(operands)) {
      addAcrossRows(clause, guard, operands);
    }
    if (!guard.isEmpty() && !then.isEmpty()) {
      implications.add(new Implication(guard, then));
    }
  }

  private void addAcrossRows(Clause clause, List<Expr> guard, List<Expr> operands) {
    if (clause instanceof Unique) {
      draft.key(guard, operands);
    } else if (clause instanceof References) {
      addReference((References) clause, guard, operands);
    } else if (clause instanceof Disjoint) {
      addDisjoint(guard, operands.get(0), operands.get(1), operands.subList(2, operands.size()));
    } else if (clause instanceof MaxRows) {
      addLimit(guard, ((MaxRows) clause).limit());
    } else if (clause instanceof SameCount && guard.isEmpty()) {
      Table other = ((SameCount) clause).other();
      draft.cover(List.of(new Cover(List.of(), other, Map.of(), draft.identity)));
    }
  }

  private void addReference(References clause, List<Expr> guard, List<Expr> key) {
    Map<Expr, Expr> values = new LinkedHashMap<>();
    for (int i = 0; i < key.size(); i++) {
      values.put(clause.targetKey().get(i), key.get(i));
    }
    draft.include(
        List.of(new Inclusion(Lists.concat(guard, Terms.notNull(key)), clause.target(), values)));
  }

  private void addDisjoint(List<Expr> guard, Expr low, Expr high, List<Expr> key) {
    draft.key(guard, Lists.concat(key, List.of(sharedPoint(low, high))));
    Expr notEmpty = Exprs.or(Exprs.isNull(high), Exprs.compare("<", low, high));
    for (Expr end : List.of(low, high)) {
      draft.key(Lists.concat(guard, List.of(notEmpty)), Lists.concat(key, List.of(end)));
    }
  }

  private void addLimit(List<Expr> guard, long limit) {
    if (guard.isEmpty()) {
      draft.maxRows = Math.min(draft.maxRows, limit);
    } else if (limit == 0) {
      always.merge(Exprs.and(guard), Sets.NOT_TRUE, ValueSet::intersect);
    } else {
      draft.limit(guard, limit);
    }
  }

  /** An expression that has a set is known not to raise, even if the set says nothing else. */
  private static void noteEvaluated(Expr expr, Map<Expr, ValueSet> sets) {
    if (!(expr instanceof Case)) {
      expr.operands().forEach(operand -> noteEvaluated(operand, sets));
    }
    if (expr instanceof Case || !Catalogue.faults(expr).isEmpty()) {
      sets.putIfAbsent(expr, ValueSet.any(expr.type()));
    }
  }
}
