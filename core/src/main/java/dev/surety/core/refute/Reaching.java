package dev.surety.core.refute;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Counterexample;
import dev.surety.core.rewrite.RaiseOnFaults;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A run that does not raise, and has a row. */
final class Reaching implements Goal {
  private final Trial trial;
  private final Rel plan;
  private final Rel top;
  private final Rel raising;

  Reaching(Trial trial, Rel plan) {
    this.trial = trial;
    this.plan = plan;
    this.top = belowProjections(plan);
    // The test for an infinite result computes it, which DuckDB does without raising.
    Set<Integer> tested = new HashSet<>();
    for (Expr expr : top instanceof Filter ? top.expressions() : List.<Expr>of()) {
      Plans.forEachExpr(
          expr,
          each -> {
            if (each instanceof Call && each.type().isFloating()) {
              tested.add(each.position());
            }
          });
    }
    this.raising =
        RaiseOnFaults.apply(
            plan, (kind, position) -> kind != FaultKind.OVERFLOW || !tested.contains(position));
  }

  private static Rel belowProjections(Rel plan) {
    return plan instanceof Project ? belowProjections(((Project) plan).input()) : plan;
  }

  private static Inquiry ask(Rel rows) {
    return new Inquiry(List.of()).whether(Inquiry.Label.FOUND, rows);
  }

  @Override
  public void describe(Hints hints) {
    hints.plan(plan);

    hints.focus(top.expressions());
  }

  @Override
  public Rel inquiry(List<Rel> breaches) {
    return trial.rough(ask(Mark.DROP.onErrors(raising)), breaches);
  }

  @Override
  public boolean isShownBy(Answer answer) {
    return !answer.raised() && answer.has(Inquiry.Label.FOUND);
  }

  @Override
  public Optional<Counterexample> confirm(World world) {
    return trial
        .ask(ask(raising), world)
        .filter(this::isShownBy)
        .map(answer -> new Counterexample(world.asText(), null, Set.of(), null));
  }
}
