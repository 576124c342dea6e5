package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.rewrite.RaiseOnFaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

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

  /** The inquiry over sources, with every precondition, raising where an upstream model does. */
  Rel exact(Inquiry inquiry) {
    inquiry.whether(Inquiry.Label.BREACH, scope.breaches(clause -> true));
    // A model is computed in full even if its reader asks for none of its rows.
    for (Table model : scope.definitions().keySet()) {
      inquiry.whether(Inquiry.Label.NEAR, Scan.of(model));
    }
    return scope.inline(inquiry.plan(), RaiseOnFaults::apply);
  }

  /** A plan over sources, raising wherever the reference semantics do. */
  Rel raising(Rel plan) {
    return scope.inline(RaiseOnFaults.apply(plan), RaiseOnFaults::apply);
  }

  /** The plan, written when it is first run, since most searches never get that far. */
  Replay.Query lazily(Supplier<Rel> plan) {
    Map<Replay, Replay.Query> prepared = new HashMap<>();
    return tables -> prepared.computeIfAbsent(replay, key -> key.prepare(plan.get())).run(tables);
  }

  /** Whether a node of the plan, or of a model that it depends on, passes a test. */
  boolean anyNode(Rel plan, Predicate<Rel> test) {
    return Lists.concat(List.of(plan), scope.definitions().values()).stream()
        .anyMatch(each -> Plans.nodes(each).stream().anyMatch(test));
  }
}
