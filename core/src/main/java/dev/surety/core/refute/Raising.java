package dev.surety.core.refute;

import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Counterexample;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A run that raises, though no upstream model does. */
final class Raising implements Goal {
  private final Trial trial;
  private final Rel plan;

  Raising(Trial trial, Rel plan) {
    this.trial = trial;
    this.plan = plan;
  }

  /** A cell that is no value of its type must not be taken for a fault of the plan. */
  private Inquiry readingInputs() {
    return new Inquiry(List.of())
        .whether(Inquiry.Label.NEAR, Lists.<Table, Rel>map(Plans.tables(plan), Scan::of));
  }

  @Override
  public void describe(Hints hints) {
    hints.plan(plan);
    hints.focus(plan.columns());
  }

  @Override
  public Rel inquiry(List<Rel> breaches) {
    Rel rows = CteScan.of(new Cte("result", Mark.FAULT.onFaults(plan)));
    return trial.rough(new Inquiry(List.of()).whether(Inquiry.Label.NEAR, rows), breaches);
  }

  @Override
  public boolean isShownBy(Answer answer) {
    return answer.raised();
  }

  @Override
  public Optional<Counterexample> confirm(World world) {
    return trial.raises(plan, world) && trial.ask(readingInputs(), world).isPresent()
        ? Optional.of(new Counterexample(world.asText(), null, Set.of(), null))
        : Optional.empty();
  }
}
