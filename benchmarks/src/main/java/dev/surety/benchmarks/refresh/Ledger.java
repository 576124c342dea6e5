package dev.surety.benchmarks.refresh;

import dev.surety.Changes;
import dev.surety.MemorySource;
import dev.surety.Node;
import dev.surety.Result;
import dev.surety.Schema;
import dev.surety.SinkException;
import dev.surety.Sources;
import dev.surety.core.plan.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Changes the source of a {@link Pipeline} at random, and knows what its sinks may hold. */
final class Ledger {
  private final Random random;
  private final MemorySource changes =
      Sources.memory("changes", Schema.of("id BIGINT", "shop BIGINT", "amount INTEGER"));
  private final Node events;
  private final List<List<Long>> rows = new ArrayList<>();

  /** The rows that are kept, at each version of the source. */
  private final List<List<List<Long>>> versions = new ArrayList<>();

  private final Map<String, Integer> reached = new HashMap<>();
  private long nextId;

  Ledger(Format format, Path folder, long seed) {
    this.random = new Random(seed);
    this.events = changes.node().write(format.sink(folder.resolve("events")));
    advance();
  }

  /** Commits some inserts, updates and deletes to the source. */
  void advance() {
    commit(rows.size() < 8 ? 0 : random.nextInt(4));
  }

  /** As {@link #advance}, and is sure to update or delete rows. */
  void rewrite() {
    commit(2);
  }

  private void commit(int removals) {
    for (int edits = removals; edits > 0; edits--) {
      List<Long> old = rows.remove(random.nextInt(rows.size()));
      changes.apply(Changes.delete(List.of(old)));
      if (random.nextBoolean()) {
        insert(old.get(0), random.nextInt(120) - 20);
      }
    }
    insert(nextId++, 1 + random.nextInt(100));
    events.refresh();
    versions.add(Lists.filter(rows, row -> row.get(2) >= 0));
  }

  private void insert(long id, long amount) {
    List<Long> row = List.of(id, (long) random.nextInt(3), amount);
    rows.add(row);
    changes.apply(Changes.insert(List.of(row)));
  }

  /**
   * Asserts that each sink can be read, and holds the result of one version of the source that is
   * no older than at the last call.
   *
   * @param current whether that must be the newest
   */
  void verify(Pipeline pipeline, boolean current) {
    verify(pipeline.kept, kept -> kept, current);
    verify(pipeline.totals, Ledger::totals, current);
  }

  private void verify(Node sink, UnaryOperator<List<List<Long>>> result, boolean current) {
    List<String> held;
    try (Result stored = sink.stored()) {
      held = sorted(stored.text().collect(Collectors.toList()));
    } catch (SinkException e) {
      if (current
          || reached.containsKey(sink.name())
          || !String.valueOf(e.getMessage()).contains("holds no rows")) {
        throw e;
      }
      return;
    }
    int first = current ? versions.size() - 1 : reached.getOrDefault(sink.name(), 0);
    for (int version = first; version < versions.size(); version++) {
      if (held.equals(sorted(result.apply(versions.get(version))))) {
        reached.put(sink.name(), version);
        return;
      }
    }
    throw new AssertionError(sink.name() + " holds no version from " + first + " on: " + held);
  }

  private static List<List<Long>> totals(List<List<Long>> kept) {
    Map<Long, List<Long>> byShop = new HashMap<>();
    for (List<Long> row : kept) {
      byShop.merge(
          row.get(1),
          List.of(row.get(1), 1L, row.get(2)),
          (sum, more) -> List.of(sum.get(0), sum.get(1) + 1, sum.get(2) + more.get(2)));
    }
    return List.copyOf(byShop.values());
  }

  private static List<String> sorted(List<? extends List<?>> rows) {
    return rows.stream().map(Object::toString).sorted().collect(Collectors.toList());
  }
}
