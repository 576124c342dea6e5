package dev.surety.core.hazard;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.WorkingScan;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * The rows around a subquery or lateral side, and the recursions around a step: what makes a part
 * of a plan a plan of its own.
 */
final class Surroundings {
  static final Surroundings NONE = new Surroundings(null, Values.oneRow(), false, Map.of());

  @Nullable private final Surroundings outer;
  private final Rel rows;
  private final boolean inFilter;
  private final Map<Table, Cte> recursions;

  private Surroundings(
      @Nullable Surroundings outer, Rel rows, boolean inFilter, Map<Table, Cte> recursions) {
    this.outer = outer;
    this.rows = rows;
    this.inFilter = inFilter;
    this.recursions = recursions;
  }

  /** The surroundings of what is evaluated for each of these rows, by a filter or otherwise. */
  Surroundings within(Rel input, boolean isFilter) {
    return new Surroundings(this, input, isFilter, recursions);
  }

  Surroundings inStepOf(Recursion recursion) {
    Map<Table, Cte> more = new HashMap<>(recursions);
    // A correlated recursion cannot be shared, so nothing is known of its working rows.
    if (Plans.outerColumns(recursion).isEmpty() && recursions.isEmpty()) {
      more.put(recursion.working(), new Cte(recursion.working().name(), recursion));
    }
    return new Surroundings(outer, rows, inFilter, more);
  }

  /** The rows of a node for each row around it that the plan as written gives it. */
  Rel asWritten(Rel node) {
    return asWritten(node, Set.of());
  }

  /** The same, with the outer columns that an expression over the node reads. */
  Rel asWritten(Rel node, Set<Column> read) {
    Rel own = withWorkingRows(node, true);
    Set<Column> around = new LinkedHashSet<>(read);
    node.columns().forEach(around::remove);
    if (outer == null || (around.isEmpty() && Plans.outerColumns(own).isEmpty())) {
      return own;
    }
    return outer.asWritten(Join.of(Join.Kind.INNER, rows, own, Literal.TRUE), around);
  }

  /** The rows on which an expression that reads these columns may be evaluated, over this input. */
  Rel possible(Rel input, boolean isFilter, Set<Column> read, boolean forReplay) {
    Rel own = isFilter ? new Loosening(forReplay).of(input, read) : input;
    Set<Column> around = new LinkedHashSet<>(read);
    input.columns().forEach(around::remove);
    if (outer == null) {
      return withWorkingRows(own, forReplay);
    }
    own = around.isEmpty() ? relaxed(own, forReplay) : withWorkingRows(own, forReplay);
    around.addAll(Plans.outerColumns(own));
    return around.isEmpty()
        ? own
        : Join.of(
            Join.Kind.INNER, outer.possible(rows, inFilter, around, forReplay), own, Literal.TRUE);
  }

  /**
   * A subquery may be evaluated on rows that no outer row asks for, so its correlation guards
   * nothing.
   */
  Rel relaxed(Rel node, boolean forReplay) {
    Set<Column> around = outer == null ? Set.of() : Plans.outerColumns(node);
    return withWorkingRows(
        around.isEmpty() ? node : withoutCorrelation(node, around, forReplay), forReplay);
  }

  private static Rel withoutCorrelation(Rel node, Set<Column> around, boolean forReplay) {
    boolean selects = node instanceof Filter || node instanceof Join;
    UnaryOperator<Expr> relax =
        conjunct ->
            Collections.disjoint(Plans.columnsOf(conjunct), around)
                ? conjunct
                : forReplay ? Literal.TRUE : Loosening.arbitrary();
    return node.map(
        input -> withoutCorrelation(input, around, forReplay),
        expr -> selects ? Exprs.and(Lists.map(Exprs.conjuncts(expr), relax)) : expr);
  }

  /** The working rows of a recursion are some of its rows. */
  private Rel withWorkingRows(Rel node, boolean forReplay) {
    if (recursions.isEmpty()) {
      return node;
    }
    return new PlanRewriter() {
      @Override
      protected Rel node(Rel each) {
        Cte all =
            each instanceof WorkingScan ? recursions.get(((WorkingScan) each).working()) : null;
        if (all == null) {
          return each;
        }
        Rel scan = new CteScan(all, each.columns());
        return forReplay ? scan : new Filter(scan, Loosening.arbitrary());
      }

      @Override
      protected boolean entersCtes() {
        return false;
      }
    }.rewrite(node);
  }
}
