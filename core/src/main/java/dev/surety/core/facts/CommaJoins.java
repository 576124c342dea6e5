package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves the conditions of a WHERE into the inner joins below it, where they act as ON would. */
public final class CommaJoins {
  /** The conditions not yet placed, each with the columns of the joined tables that it reads. */
  private final Map<Expr, Set<Column>> pending = new LinkedHashMap<>();

  private CommaJoins() {}

  /** A plan with the filter's rows and columns; the filter itself if nothing moves. */
  public static Rel distribute(Filter filter) {
    if (!isInner(filter.input())) {
      return filter;
    }
    CommaJoins joins = new CommaJoins();
    Set<Column> available = new HashSet<>(filter.columns());
    List<Expr> conjuncts = Exprs.conjuncts(filter.condition());
    for (Expr conjunct : conjuncts) {
      if (Terms.isEquality(conjunct) && Terms.isStable(conjunct)) {
        Set<Column> read = Plans.columnsOf(conjunct);
        read.retainAll(available);
        joins.pending.put(conjunct, read);
      }
    }
    Set<Expr> moved = new HashSet<>(joins.pending.keySet());
    if (moved.isEmpty()) {
      return filter;
    }
    return Filter.of(
        joins.place(filter.input()),
        Exprs.and(Lists.filter(conjuncts, each -> !moved.contains(each))));
  }

  private static boolean isInner(Rel node) {
    return node instanceof Join && ((Join) node).kind() == Join.Kind.INNER;
  }

  private Rel place(Rel node) {
    if (!isInner(node)) {
      return node;
    }
    Join join = (Join) node;
    Rel left = place(join.left());
    Set<Column> columns = new HashSet<>(join.columns());
    List<Expr> placed =
        Lists.filter(pending.keySet(), each -> columns.containsAll(pending.get(each)));
    placed.forEach(pending::remove);
    return Join.of(
        Join.Kind.INNER, left, join.right(), Exprs.and(join.condition(), Exprs.and(placed)));
  }
}
