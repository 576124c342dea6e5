package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Counterexample;
import java.util.List;
import java.util.Optional;

/**
 * Finds counterexamples for one model: the fewest and plainest source rows that it can, which meet
 * every precondition and were replayed on the real plan. Finding none says nothing.
 *
 * <p>The work is bounded by counts, for each search and for the model, so the same calls give the
 * same results on every machine. Not thread-safe.
 */
public final class Refuter {
  /** In the units of {@link Allowance}. */
  private static final long PER_SEARCH = 75_000;

  /** Once a model has spent this much, each further search gets a tenth of its share. */
  private static final long PER_MODEL = 250_000;

  private final Replay replay;
  private final Knowledge knowledge;
  private final Allowance allowance = new Allowance();

  public Refuter(Replay replay, Knowledge knowledge) {
    this.replay = replay;
    this.knowledge = knowledge;
  }

  /**
   * Inputs on which {@code plan}, whose rows are those of {@code subject}, does not raise and
   * breaks a clause. If it can, it finds some that do so however ties break.
   */
  public Optional<Counterexample> breaking(
      Rel plan, Table subject, Clause clause, List<Seed> seeds, Effort effort) {
    if (clause instanceof Unsupported) {
      return Optional.empty();
    }
    List<Table> named = Lists.filter(Scope.tablesNamedBy(clause), each -> !each.equals(subject));
    return scope(plan, named, seeds, effort)
        .flatMap(
            scope -> {
              Trial trial = new Trial(scope, replay);
              if (clause instanceof Deterministic) {
                return search(new Varying(trial, plan, subject, clause), scope, seeds, effort);
              }
              Breaking goal = new Breaking(trial, plan, subject, clause, false);
              Optional<Counterexample> found = search(goal, scope, seeds, effort);
              if (found.isEmpty() || !goal.hangsOnTie()) {
                return found;
              }
              Breaking steady = new Breaking(trial, plan, subject, clause, true);
              return search(steady, scope, seeds, Effort.FULL).or(() -> found);
            });
  }

  /** Inputs on which a plan does not raise and has a row. */
  public Optional<Counterexample> reaching(Rel plan, List<Seed> seeds, Effort effort) {
    return scope(plan, List.of(), seeds, effort)
        .flatMap(
            scope -> search(new Reaching(new Trial(scope, replay), plan), scope, seeds, effort));
  }

  /** Inputs on which a plan raises under the reference semantics, and no model above it does. */
  public Optional<Counterexample> raising(Rel plan, List<Seed> seeds, Effort effort) {
    return scope(plan, List.of(), seeds, effort)
        .flatMap(
            scope -> search(new Raising(new Trial(scope, replay), plan), scope, seeds, effort));
  }

  private Optional<Scope> scope(Rel plan, List<Table> named, List<Seed> seeds, Effort effort) {
    return seeds.isEmpty() && effort == Effort.SEEDS
        ? Optional.empty()
        : Scope.of(knowledge, plan, named);
  }

  private Optional<Counterexample> search(Goal goal, Scope scope, List<Seed> seeds, Effort effort) {
    allowance.renew(allowance.spent() < PER_MODEL ? PER_SEARCH : PER_SEARCH / 10);
    return new Search(goal, scope, replay, allowance).run(seeds, effort);
  }
}
