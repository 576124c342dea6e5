package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * A project's models, in batches that know nothing of each other and so can be proved at once. The
 * project alone decides the batches, and each starts on a blank solver, so no verdict depends on
 * the number of cores or on timing.
 */
final class Batches {
  /** A batch with this many plan nodes is worth a new solver context. */
  private static final int FULL = 200;

  /** Each thread has a solver and two databases of its own, which bounds how many are worth it. */
  private static final Semaphore SPARE_THREADS =
      new Semaphore(Math.min(4, Runtime.getRuntime().availableProcessors()) - 1);

  private final List<List<ModelDraft>> batches = new ArrayList<>();

  /** Each batch keeps the order of {@code drafts}, which hold all that they read or name. */
  Batches(List<Draft> drafts, Namespace namespace) {
    Map<Draft, List<Draft>> links = links(drafts, namespace);
    // What a source's clause says of a model concerns every reader of that source.
    boolean inseparable = links.keySet().stream().anyMatch(SourceDraft.class::isInstance);
    Map<Draft, List<ModelDraft>> batchOf = new HashMap<>();
    int nodes = 0;
    for (Draft draft : Lists.filter(drafts, ModelDraft.class::isInstance)) {
      if (!batchOf.containsKey(draft)) {
        if (batches.isEmpty() || (nodes >= FULL && !inseparable)) {
          batches.add(new ArrayList<>());
          nodes = 0;
        }
        Deque<Draft> reached = new ArrayDeque<>(List.of(draft));
        while (!reached.isEmpty()) {
          Draft next = reached.pop();
          if (batchOf.putIfAbsent(next, batches.get(batches.size() - 1)) == null) {
            nodes += size(next);
            reached.addAll(links.getOrDefault(next, List.of()));
          }
        }
      }
      requireNonNull(batchOf.get(draft)).add((ModelDraft) draft);
    }
  }

  /** Joins, both ways, each model to whatever reads or names it. */
  private static Map<Draft, List<Draft>> links(List<Draft> drafts, Namespace namespace) {
    Map<Draft, List<Draft>> links = new HashMap<>();
    for (Draft draft : drafts) {
      for (Draft used : Lists.concat(draft.inputs(), Lists.map(draft.named, namespace::draftOf))) {
        if (used instanceof ModelDraft) {
          links.computeIfAbsent(draft, unused -> new ArrayList<>()).add(used);
          links.computeIfAbsent(used, unused -> new ArrayList<>()).add(draft);
        }
      }
    }
    return links;
  }

  private static int size(Draft draft) {
    Rel plan = draft instanceof ModelDraft ? ((ModelDraft) draft).plan : null;
    return plan == null ? 0 : Plans.nodes(plan).size();
  }

  /**
   * Does some work on each batch, with {@code own} tools on this thread and others on spare ones.
   */
  void forEach(Toolbox own, BiConsumer<List<ModelDraft>, Toolbox> work) {
    AtomicInteger taken = new AtomicInteger();
    Consumer<Toolbox> worker =
        tools -> {
          for (int i = taken.getAndIncrement(); i < batches.size(); i = taken.getAndIncrement()) {
            if (batches.size() > 1) {
              tools.solver().forgetReplies();
            }
            work.accept(batches.get(i), tools);
          }
        };
    List<CompletableFuture<Boolean>> others = new ArrayList<>();
    while (others.size() + 1 < batches.size() && SPARE_THREADS.tryAcquire()) {
      others.add(
          DeepStack.start(() -> borrowFor(worker))
              .whenComplete((done, fault) -> SPARE_THREADS.release()));
    }
    try {
      worker.accept(own);
    } finally {
      taken.set(batches.size());
      others.forEach(DeepStack::await);
    }
  }

  private static boolean borrowFor(Consumer<Toolbox> worker) {
    return Toolbox.use(
        tools -> {
          worker.accept(tools);
          return true;
        });
  }
}
