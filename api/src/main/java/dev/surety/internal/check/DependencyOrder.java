package dev.surety.internal.check;

import dev.surety.core.plan.Lists;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** Orders sources and models for the prover. */
final class DependencyOrder {
  private final Set<Draft> placed = new LinkedHashSet<>();
  private final Set<Draft> active = new HashSet<>();
  private final Queue<Draft> pending;
  private final Namespace namespace;

  private DependencyOrder(Collection<? extends Draft> roots, Namespace namespace) {
    this.namespace = namespace;
    this.pending = new ArrayDeque<>(roots);
  }

  /**
   * The roots with all that they read or name. Each comes after what it reads, and, unless that
   * would be a cycle, after what its clauses name.
   */
  static List<Draft> of(Collection<? extends Draft> roots, Namespace namespace) {
    DependencyOrder order = new DependencyOrder(roots, namespace);
    while (!order.pending.isEmpty()) {
      order.place(order.pending.remove());
    }
    return List.copyOf(order.placed);
  }

  /** Fails if the draft reads one that is waiting for it. */
  private boolean place(Draft draft) {
    if (placed.contains(draft)) {
      return true;
    }
    if (!active.add(draft)) {
      return false;
    }
    boolean ready = true;
    for (Draft input : draft.inputs()) {
      ready = ready && place(input);
    }
    if (ready) {
      for (Draft named : Lists.map(draft.named, namespace::draftOf)) {
        if (!place(named)) {
          pending.add(named);
        }
      }
      placed.add(draft);
    }
    active.remove(draft);
    return ready;
  }
}
