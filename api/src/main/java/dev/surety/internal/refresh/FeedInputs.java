package dev.surety.internal.refresh;

import static java.util.Objects.requireNonNull;

import dev.surety.core.change.Bag;
import dev.surety.core.change.BagChange;
import dev.surety.core.change.Inputs;
import dev.surety.core.engine.Loaded;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Bounds;
import dev.surety.duckdb.run.DuckDbWorkspace;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The feeds of one job, as tables of its workspace. */
final class FeedInputs implements Inputs {
  /** So few rows are quick either way. */
  private static final long FEW_ROWS = 100_000;

  /** A changed row costs about this many times what a row of a recompute does. */
  private static final long SHARE = 4;

  private final DuckDbWorkspace workspace;
  private final Set<Column> needed;
  private final Map<Table, Feed> feeds = new HashMap<>();
  private final Map<Table, BagChange> changes = new HashMap<>();
  private final Map<Table, Table> unbounded = new HashMap<>();

  FeedInputs(DuckDbWorkspace workspace, Set<Column> needed) {
    this.workspace = workspace;
    this.needed = needed;
  }

  void add(Table table, Feed feed) {
    feeds.put(table, feed);
    // A subquery scans the table itself, and few plans have one.
    workspace.alias(table, () -> workspace.name(within(table, Map.of())));
  }

  void add(Table table, Feed.Batch batch) {
    if (batch.insertedRows + batch.deletedRows > 0) {
      changes.put(
          table,
          BagChange.of(
              bag(table, batch.inserted, batch.insertedRows),
              bag(table, batch.deleted, batch.deletedRows)));
    }
  }

  private Bag bag(Table table, Optional<Feed.Part> rows, long count) {
    return rows.map(part -> Bag.stored(tableOf(part, table), count)).orElse(Bag.EMPTY);
  }

  private Table tableOf(Feed.Part part, Table whole) {
    Table table = new Table(whole.name(), whole.columns());
    workspace.alias(table, () -> part.relation);
    return table;
  }

  /** Loads all of a table, with its types checked. */
  Loaded loadWhole(Table table) {
    Feed.Part part = feed(table).whole();
    unbounded.put(table, tableOf(part, table));
    return part.loaded;
  }

  Feed feed(Table table) {
    return requireNonNull(feeds.get(table));
  }

  @Override
  public BagChange change(Table table) {
    return changes.getOrDefault(table, BagChange.NONE);
  }

  @Override
  public Table within(Table table, Map<Column, Bounds> bounds) {
    return bounds.isEmpty()
        ? unbounded.computeIfAbsent(table, unused -> tableOf(feed(table).within(bounds), table))
        : tableOf(feed(table).within(bounds), table);
  }

  @Override
  public long budget(Table table) {
    return Math.max(FEW_ROWS, feed(table).snapshot.maxRows().orElse(Long.MAX_VALUE) / SHARE);
  }

  @Override
  public boolean isRead(Column column) {
    return needed.contains(column);
  }
}
