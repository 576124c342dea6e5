package dev.surety.core.hazard;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Replaces what may raise by an unknown value. Where the reference raises, DuckDB may go on with a
 * NULL or an infinity, so this is all that can be known of a model that runs with its safety
 * unproved.
 */
public final class Havoc extends PlanRewriter {
  private static final String UNKNOWN = "unproved_value";

  private final Set<Object> culprits;

  private Havoc(Set<Object> culprits) {
    this.culprits = culprits;
  }

  public static Rel of(Rel plan, List<Hazard> hazards) {
    return new Havoc(new HashSet<>(Lists.map(hazards, hazard -> mark(hazard.culprit()))))
        .rewrite(plan);
  }

  /**
   * A hazard may have been found in a copy of the plan with other columns, so it is known by its
   * kind and place.
   */
  private static Object mark(Object part) {
    if (part instanceof AggregateCall) {
      return List.of(
          AggregateCall.class, ((AggregateCall) part).name(), ((AggregateCall) part).position());
    }
    if (!(part instanceof Expr)) {
      return part;
    }
    Expr expr = (Expr) part;
    return List.of(
        expr.getClass(),
        expr instanceof Call ? ((Call) expr).name() : "",
        expr.type(),
        expr.position());
  }

  @Override
  protected Expr expression(Expr original, Expr rewritten) {
    return culprits.contains(mark(original)) ? Call.of(UNKNOWN, original.type()) : rewritten;
  }

  @Override
  protected Rel node(Rel node) {
    if (node instanceof Aggregate) {
      Aggregate aggregate = (Aggregate) node;
      return new Aggregate(
          aggregate.input(), aggregate.keys(), Lists.map(aggregate.aggregates(), this::call));
    }
    if (node instanceof GroupingSets) {
      GroupingSets sets = (GroupingSets) node;
      return new GroupingSets(
          sets.input(),
          sets.keys(),
          sets.sets(),
          Lists.map(sets.aggregates(), this::call),
          sets.groupings());
    }
    if (node instanceof Window) {
      Window window = (Window) node;
      return new Window(
          window.input(),
          window.partition(),
          window.order(),
          Lists.map(
              window.calls(),
              each -> new WindowCall(call(each.call()), each.frame(), each.ignoreNulls())));
    }
    return node;
  }

  private AggregateCall call(AggregateCall call) {
    return culprits.contains(mark(call)) ? AggregateCall.of(call.output(), UNKNOWN) : call;
  }
}
