package dev.surety.core.facts;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Subquery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Operators that keep some of their input's rows. */
final class Filters {
  private Filters() {}

  static RelationFacts where(RelationFacts input, Expr condition) {
    List<Expr> conjuncts = Exprs.conjuncts(condition);
    RelationFacts result =
        wherePlain(input, Exprs.and(Lists.filter(conjuncts, c -> !Subqueries.isSemiJoin(c))));
    for (Expr subquery : Lists.filter(conjuncts, Subqueries::isSemiJoin)) {
      result = Subqueries.semiJoin(result, (Subquery) subquery);
    }
    return result;
  }

  private static RelationFacts wherePlain(RelationFacts input, Expr condition) {
    if (input.row.holds(Exprs.conjuncts(condition))) {
      return input;
    }
    Map<List<Expr>, Boolean> passes = new HashMap<>();
    List<Cover> kept =
        Lists.filter(
            input.covers,
            cover ->
                !cover.guard.isEmpty()
                    && passes.computeIfAbsent(
                        cover.guard,
                        guard -> input.row.where(Exprs.and(guard)).holds(List.of(condition))));
    return input.draft().row(input.row.where(condition)).some().cover(kept).build();
  }

  static RelationFacts sort(RelationFacts input, Sort node) {
    long limit = Objects.requireNonNullElse(node.limit(), Counts.UNBOUNDED);
    if (!node.cuts() || (node.offset() == 0 && input.maxRows() <= limit)) {
      return input;
    }
    long most = input.maxRows();
    return input
        .draft()
        .some()
        .count(
            Math.min(limit, Math.max(0, input.minRows() - node.offset())),
            Math.min(limit, most == Counts.UNBOUNDED ? most : Math.max(0, most - node.offset())))
        .build();
  }

  static RelationFacts sample(RelationFacts input, Sample node) {
    long limit = Objects.requireNonNullElse(node.maxRows(), Counts.UNBOUNDED);
    return input.draft().some().count(0, Math.min(limit, input.rowBound)).build();
  }

  static RelationFacts setOperation(SetOperation node, RelationFacts left, RelationFacts right) {
    RelationFacts kept = left;
    long most = left.rowBound;
    if (node.kind() == SetOperation.Kind.INTERSECT) {
      RelationFacts other = right.as(Lists.map(right.columns, Column::fresh), left.row.analysis);
      Expr same = Exprs.and(Lists.zip(left.columns, other.columns, Exprs::notDistinct));
      kept = new Joins(left, other, same, false).semi();
      most = Math.min(most, right.maxRows());
    }
    Draft draft = kept.draft().some().count(0, most).show(node.columns());
    Projections.defineEqual(draft, Lists.zip(node.columns(), left.columns, Assignment::new));
    return (node.all() ? draft : draft.key(node.columns())).build();
  }
}
