package dev.surety.core.refute;

import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Counterexample;
import dev.surety.core.rewrite.RaiseOnFaults;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A run that does not raise, and has a row. */
final class Reaching implements Goal {
  private final Trial trial;
  private final Rel plan;
  private final Replay.Query exact;

  Reaching(Trial trial, Rel plan) {
    this.trial = trial;
    this.plan = plan;
    this.exact = trial.lazily(() -> trial.exact(ask(RaiseOnFaults.apply(plan))));
  }

  private static Inquiry ask(Rel rows) {
    return new Inquiry(List.of()).whether(Inquiry.Label.FOUND, rows);
  }

  @Override
  public void describe(Hints hints) {
    hints.plan(plan);
    Rel top = plan;
    while (top instanceof Project) {
      top = ((Project) top).input();
    }
    hints.focus(top.expressions());
  }

  @Override
  public Rel inquiry(List<Rel> breaches) {
    Rel rows = Mark.DROP.onFaults(plan);
    return trial.rough(ask(rows), breaches);
  }

  @Override
  public boolean isShownBy(Answer answer) {
    return !answer.raised() && answer.has(Inquiry.Label.FOUND);
  }

  @Override
  public Optional<Counterexample> confirm(World world) {
    return Answer.of(exact, world)
        .filter(this::isShownBy)
        .map(answer -> new Counterexample(world.asText(), null, Set.of(), null));
  }
}
