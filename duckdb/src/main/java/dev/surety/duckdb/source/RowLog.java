package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import javax.annotation.Nullable;

/** Rows in memory that change, with their recent history. It is safe to share between threads. */
public final class RowLog implements Versioned {
  /** History may hold as many rows as the table does, or this many. Past that, recomputing wins. */
  private static final long LEAST_HISTORY = 100_000;

  private final String id = "memory " + UUID.randomUUID();
  private final Table table;
  private final String zone;
  private final Map<List<Object>, Integer> counts = new LinkedHashMap<>();
  private final Map<Long, Step> history = new HashMap<>();
  private Step newest = new Step(0, Map.of(), 0);
  private long remembered;

  /** No rows yet. */
  public RowLog(Table table, String zone) {
    this.table = table;
    this.zone = zone;
  }

  /** Rows to insert or to delete, each of which has a Java value for each column. */
  public Edit edit(List<? extends List<?>> rows, boolean deletes) {
    return new Edit(NormalRows.of(rows, table.columns(), zone), deletes);
  }

  /**
   * Reads all the rows of other data now, to insert them.
   *
   * @throws RunException if they cannot be read, or do not have the declared types
   */
  public Edit insertion(SourceData data) {
    return new Edit(NormalRows.of(data, new Source(table, List.of()), zone), false);
  }

  /**
   * Makes one version of these edits, in their order, unless they cancel out.
   *
   * @throws RunException if a deleted row is not there; nothing has changed then
   */
  public synchronized void apply(List<Edit> edits) {
    append(net(edits, counts));
  }

  /** As {@link #apply}, but on no rows in place of the present ones. */
  public synchronized void replace(List<Edit> edits) {
    Map<List<Object>, Integer> change = net(edits, Map.of());
    counts.forEach((row, count) -> add(change, row, -count));
    append(new LinkedHashMap<>(change));
  }

  private Map<List<Object>, Integer> net(List<Edit> edits, Map<List<Object>, Integer> before) {
    Map<List<Object>, Integer> change = new LinkedHashMap<>();
    for (Edit edit : edits) {
      for (List<Object> row : edit.rows) {
        add(change, row, edit.deletes ? -1 : 1);
        if (edit.deletes && before.getOrDefault(row, 0) + change.getOrDefault(row, 0) < 0) {
          throw new RunException(
              RunException.Kind.DATA_REFUSED,
              table.name() + ": the row " + show(row) + " cannot be deleted, as it is not there");
        }
      }
    }
    return change;
  }

  private static String show(List<Object> row) {
    return Lists.map(
            Lists.map(row, NormalRows::value),
            cell -> cell == null ? "NULL" : Conversion.show(JavaValues.show(cell)))
        .toString();
  }

  private void append(Map<List<Object>, Integer> change) {
    if (change.isEmpty()) {
      return;
    }
    change.forEach((row, count) -> add(counts, row, count));
    long size = newest.size + change.values().stream().mapToLong(count -> count).sum();
    Step step = new Step(newest.number + 1, change, size);
    newest.next = step;
    newest = step;
    history.put(step.number, step);
    remembered += change.size();
    while (remembered > Math.max(LEAST_HISTORY, counts.size())) {
      Step oldest = history.remove(newest.number - history.size() + 1);
      remembered -= oldest.change.size();
    }
  }

  private static void add(Map<List<Object>, Integer> bag, List<Object> row, int count) {
    bag.merge(row, count, (had, more) -> had + more == 0 ? null : had + more);
  }

  @Override
  public synchronized Snapshot pin(Source source, TempDatabase database) {
    return new Pinned(newest);
  }

  /** The present rows, with the later steps undone. */
  private synchronized Map<List<Object>, Integer> rowsAfter(Step step) {
    Map<List<Object>, Integer> rows = new LinkedHashMap<>(counts);
    for (Step later = step.next; later != null; later = later.next) {
      later.change.forEach((row, count) -> add(rows, row, -count));
    }
    return rows;
  }

  private synchronized Difference between(long from, long to) {
    Map<List<Object>, Integer> change = new LinkedHashMap<>();
    int sign = Long.signum(to - from);
    for (long number = Math.min(from, to) + 1; number <= Math.max(from, to); number++) {
      Step step = history.get(number);
      if (step == null) {
        return Difference.unknown("its history no longer reaches version " + from);
      }
      step.change.forEach((row, count) -> add(change, row, sign * count));
    }
    List<List<?>> inserted = expand(change, 1);
    List<List<?>> deleted = expand(change, -1);
    return Difference.of(
        inserted.isEmpty() ? null : data(inserted), deleted.isEmpty() ? null : data(deleted));
  }

  /** The rows whose count has this sign, each as often as it counts. */
  private static List<List<?>> expand(Map<List<Object>, Integer> bag, int sign) {
    List<List<?>> rows = new ArrayList<>();
    bag.forEach(
        (row, count) -> {
          if (count * sign > 0) {
            rows.addAll(Collections.nCopies(count * sign, Lists.map(row, NormalRows::value)));
          }
        });
    return rows;
  }

  private SourceData data(List<List<?>> rows) {
    return RowLoader.of(Lists.map(table.columns(), Column::name), rows);
  }

  /** Rows that are ready to be inserted, or deleted. */
  public static final class Edit {
    private final List<List<Object>> rows;
    private final boolean deletes;

    private Edit(List<List<Object>> rows, boolean deletes) {
      this.rows = rows;
      this.deletes = deletes;
    }
  }

  /** A version. It leads to the later ones, so a snapshot outlasts the history. */
  private static final class Step {
    final long number;
    final Map<List<Object>, Integer> change;
    final long size;
    @Nullable Step next;

    Step(long number, Map<List<Object>, Integer> change, long size) {
      this.number = number;
      this.change = change;
      this.size = size;
    }
  }

  private final class Pinned implements Snapshot {
    private final Step step;

    Pinned(Step step) {
      this.step = step;
    }

    @Override
    public Version version() {
      return new Version(id, Long.toString(step.number));
    }

    @Override
    public SourceData rows() {
      return (source, needed, database, target) ->
          data(expand(rowsAfter(step), 1)).copy(source, needed, database, target);
    }

    @Override
    public Difference since(Version earlier) {
      return earlier.table().equals(id)
          ? between(Long.parseLong(earlier.number()), step.number)
          : Difference.unknown("its rows in memory are not those that were last read");
    }

    @Override
    public OptionalLong commitsSince(Version earlier) {
      return earlier.table().equals(id)
          ? OptionalLong.of(Math.max(0, step.number - Long.parseLong(earlier.number())))
          : OptionalLong.empty();
    }

    @Override
    public OptionalLong maxRows() {
      return OptionalLong.of(step.size);
    }
  }
}
