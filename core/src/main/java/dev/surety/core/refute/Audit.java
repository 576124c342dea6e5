package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Counterexample;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tests a model on many given worlds, in few statements. A world that a batch cannot answer for,
 * and every finding, is replayed by itself, so none is skipped. Not thread-safe.
 */
public final class Audit {
  private final Scope scope;
  private final Replay replay;
  private final Trial trial;
  private final Rel plan;
  private final Table subject;

  private Audit(Scope scope, Replay replay, Rel plan, Table subject) {
    this.scope = scope;
    this.replay = replay;
    this.trial = new Trial(scope, replay);
    this.plan = plan;
    this.subject = subject;
  }

  /**
   * An audit of the plan whose rows are those of {@code subject}. Empty where a {@link Refuter}
   * would not search.
   *
   * @param others any further tables that the clauses to be tested name
   */
  public static Optional<Audit> of(
      Replay replay, Knowledge knowledge, Rel plan, Table subject, List<Table> others) {
    return Scope.of(knowledge, plan, others).map(scope -> new Audit(scope, replay, plan, subject));
  }

  /** The worlds that the engine does not find to meet every precondition. */
  public List<World> refused(List<World> worlds) {
    Hints hints = new Hints(scope);
    hints.preconditions(clause -> true);
    Rel inquiry = trial.rough(new Inquiry(List.of()), scope.breaches((table, clause) -> true));
    return Lists.filter(
        suspects(worlds, hints, inquiry, answer -> false),
        world -> trial.ask(new Inquiry(List.of()), world).isEmpty());
  }

  /** The worlds on which the model raises under the reference semantics. */
  public List<World> raising(List<World> worlds) {
    return Lists.filter(
        suspects(worlds, new Raising(trial, plan)), world -> trial.raises(plan, world));
  }

  /** The first of the worlds on which the model does not raise and breaks a clause. */
  public Optional<Counterexample> breaking(Clause clause, List<World> worlds) {
    Goal goal =
        clause instanceof Deterministic
            ? new Varying(trial, plan, subject, clause)
            : new Breaking(trial, plan, subject, clause, false);
    return suspects(worlds, goal).stream()
        .flatMap(world -> goal.confirm(world).stream())
        .findFirst();
  }

  private List<World> suspects(List<World> worlds, Goal goal) {
    Hints hints = new Hints(scope);
    goal.describe(hints);
    return suspects(worlds, hints, goal.inquiry(List.of()), goal::isShownBy);
  }

  /** All the worlds but those that a batch clears. */
  private List<World> suspects(
      List<World> worlds, Hints hints, Rel inquiry, Predicate<Answer> suspect) {
    Allowance allowance = new Allowance();
    allowance.renew(Integer.MAX_VALUE);
    Fields fields = new Fields(scope.sources(), hints, new Constraints(scope));
    Set<World> cleared = new HashSet<>();
    for (Answer answer : new Probe(replay, inquiry, fields, allowance).ask(worlds, each -> false)) {
      if (!answer.raised() && !suspect.test(answer)) {
        cleared.add(answer.world());
      }
    }
    return Lists.filter(worlds, world -> !cleared.contains(world));
  }
}
