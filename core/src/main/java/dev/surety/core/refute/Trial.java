package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.rewrite.RaiseOnFaults;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Runs plans in a scope: roughly, for the search, or exactly, to confirm what that found. */
final class Trial {
  private final Scope scope;
  private final Replay replay;

  Trial(Scope scope, Replay replay) {
    this.scope = scope;
    this.replay = replay;
  }

  /** The inquiry over sources, dropping each world in which an upstream model raises. */
  Rel rough(Inquiry inquiry, List<Rel> breaches) {
    return scope.inline(
        inquiry.whether(Inquiry.Label.BREACH, breaches).plan(), Mark.DROP::onFaults);
  }

  /** The inquiry over sources, raising where an upstream model does, with every precondition. */
  Rel exact(Inquiry inquiry, World world) {
    inquiry.whether(
        Inquiry.Label.BREACH, scope.breaches((table, clause) -> !isVacuous(clause, table, world)));
    // A model is computed in full even if its reader asks for none of its rows.
    for (Table model : scope.definitions().keySet()) {
      inquiry.whether(Inquiry.Label.NEAR, Scan.of(model));
    }
    return scope.inline(inquiry.plan(), RaiseOnFaults::apply);
  }

  /** Whether a source has too few rows to break a clause. Most do, and planning is not free. */
  private static boolean isVacuous(Clause clause, Table table, World world) {
    List<List<Literal>> rows = world.tables().get(table);
    if (rows == null || clause instanceof SameCount) {
      return false;
    }
    return rows.isEmpty()
        || (rows.size() == 1
            && clause instanceof Unique
            && clause.where().equals(Literal.TRUE)
            && clause.operands().stream().allMatch(Column.class::isInstance));
  }

  /** The answer to an exact inquiry. Empty unless the run ends well and finds no breach. */
  Optional<Answer> ask(Rel inquiry, World world) {
    Outcome outcome = replay.prepare(inquiry).run(world.tables());
    return outcome.raised() || outcome.failed()
        ? Optional.empty()
        : Optional.of(new Answer(world, false, outcome.rows())).filter(Answer::isAdmitted);
  }

  Optional<Answer> ask(Inquiry inquiry, World world) {
    return ask(exact(inquiry, world), world);
  }

  /** Whether the plan, or a model above it, raises under the reference semantics. */
  boolean raises(Rel plan, World world) {
    Rel raising = scope.inline(RaiseOnFaults.apply(plan), RaiseOnFaults::apply);
    return replay.prepare(raising).run(world.tables()).raised();
  }

  /** Whether a node of the plan, or of a model that it depends on, passes a test. */
  boolean anyNode(Rel plan, Predicate<Rel> test) {
    return Lists.concat(List.of(plan), scope.definitions().values()).stream()
        .anyMatch(each -> Plans.nodes(each).stream().anyMatch(test));
  }
}
