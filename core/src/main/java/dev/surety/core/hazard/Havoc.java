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
import java.util.function.Predicate;

/**
 * Replaces what may raise by an unknown value. Where the reference raises, DuckDB may go on with a
 * NULL or an infinity, so this is all that can be known of a model that runs with its safety
 * unproved.
 */
public final class Havoc extends PlanRewriter {
  private static final String UNKNOWN = "unproved_value";

  private final Predicate<Object> mayRaise;

  private Havoc(Predicate<Object> mayRaise) {
    this.mayRaise = mayRaise;
  }

  public static Rel of(Rel plan, List<Hazard> hazards) {
    Set<Object> culprits = new HashSet<>();
    for (Hazard hazard : hazards) {
      culprits.add(
          hazard.culprit() instanceof AggregateCall ? hazard.position() : hazard.culprit());
    }
    return new Havoc(culprits::contains).rewrite(plan);
  }

  @Override
  protected Expr expression(Expr original, Expr rewritten) {
    return mayRaise.test(original) ? Call.of(UNKNOWN, original.type()) : rewritten;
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
    return mayRaise.test(call.position()) ? AggregateCall.of(call.output(), UNKNOWN) : call;
  }
}
