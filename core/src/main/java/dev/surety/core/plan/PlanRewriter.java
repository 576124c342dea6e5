package dev.surety.core.plan;

import java.util.IdentityHashMap;
import java.util.Map;

/** Rebuilds a plan bottom-up, through subqueries and CTEs, which stay shared. */
public abstract class PlanRewriter {
  private final Map<Cte, Cte> rewrittenCtes = new IdentityHashMap<>();

  /** The replacement, with the same columns, of a node whose parts are already rewritten. */
  protected Rel node(Rel node) {
    return node;
  }

  /** The replacement, of the same type, of {@code original}, given it over rewritten operands. */
  protected Expr expression(Expr original, Expr rewritten) {
    return rewritten;
  }

  /** Whether the plans of CTEs are rewritten too. */
  protected boolean entersCtes() {
    return true;
  }

  public final Rel rewrite(Rel plan) {
    if (plan instanceof CteScan && entersCtes()) {
      return node(new CteScan(rewrite(((CteScan) plan).cte()), plan.columns()));
    }
    return node(plan.map(this::rewrite, this::rewrite));
  }

  public final Expr rewrite(Expr expr) {
    Expr result = expr.mapOperands(this::rewrite);
    if (result instanceof Subquery) {
      Subquery subquery = (Subquery) result;
      result = subquery.withPlan(rewrite(subquery.plan()));
    }
    return expression(expr, result);
  }

  private Cte rewrite(Cte cte) {
    Cte done = rewrittenCtes.get(cte);
    if (done == null) {
      done = new Cte(cte.name(), rewrite(cte.plan()));
      rewrittenCtes.put(cte, done);
    }
    return done;
  }
}
