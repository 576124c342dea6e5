package dev.surety.internal.refresh;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Version;
import dev.surety.duckdb.run.DuckDbWorkspace;
import dev.surety.duckdb.run.Failures;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.source.WholeSnapshot;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/**
 * One input at one version, for all the sinks of a refresh. Each part of it is loaded once, when it
 * is first asked for, and so is a failure.
 */
final class Feed {
  /** That of rows which have no versions, and so may differ at any time. */
  static final Version NO_VERSION = new Version("", "");

  final Source source;
  final Snapshot snapshot;

  private final Set<Column> needed;
  private final TempDatabase database;
  private final Map<Version, Batch> batches = new HashMap<>();
  private final Map<SourceData, Supplier<Part>> parts = new IdentityHashMap<>();
  @Nullable private SourceData all;

  Feed(Source source, Snapshot snapshot, Set<Column> needed, TempDatabase database) {
    this.source = source;
    this.snapshot = snapshot;
    this.needed = needed;
    this.database = database;
  }

  static Feed pin(
      Source source, @Nullable SourceData data, Set<Column> needed, TempDatabase database) {
    if (data == null) {
      throw DuckDbWorkspace.noRows(source.table());
    }
    Snapshot snapshot =
        data instanceof Versioned
            ? ((Versioned) data).pin(source, database)
            : new WholeSnapshot(NO_VERSION, data, "");
    return new Feed(source, snapshot, needed, database);
  }

  /** Some rows of the input, in the database. */
  static final class Part {
    final String relation;
    final Loaded loaded;

    private Part(String relation, Loaded loaded) {
      this.relation = relation;
      this.loaded = loaded;
    }
  }

  /** The change since a version. */
  final class Batch {
    final Optional<String> unknown;
    final Optional<Part> inserted;
    final Optional<Part> deleted;
    final long insertedRows;
    final long deletedRows;

    private Batch(Difference difference) {
      this.unknown = difference.unknown();
      this.inserted = difference.inserted().map(Feed.this::load);
      this.deleted = difference.deleted().map(Feed.this::load);
      this.insertedRows = count(inserted);
      this.deletedRows = count(deleted);
    }

    private long count(Optional<Part> rows) {
      return rows.map(part -> database.counts("SELECT count(*) FROM " + part.relation).get(0))
          .orElse(0L);
    }
  }

  boolean isAt(@Nullable Version held) {
    return snapshot.version().equals(held) && !NO_VERSION.equals(held);
  }

  Batch since(@Nullable Version held) {
    if (held == null || snapshot.version().equals(NO_VERSION)) {
      return new Batch(Difference.unknown("it has no versions"));
    }
    return batches.computeIfAbsent(
        held, unused -> new Batch(isAt(held) ? Difference.of(null, null) : snapshot.since(held)));
  }

  /** All the rows, whose types are checked. */
  Part whole() {
    if (all == null) {
      all = snapshot.rows();
    }
    return load(all);
  }

  /** At least the rows within some bounds, once all are known to fit their types. */
  Part within(Map<Column, Bounds> bounds) {
    return snapshot.skipsFiles() ? load(snapshot.rowsWithin(bounds)) : whole();
  }

  /** The columns that a refusal can show of any row. */
  List<Column> shown() {
    return Lists.filter(
        source.table().columns(), column -> snapshot.skipsFiles() || needed.contains(column));
  }

  private Part load(SourceData rows) {
    return parts.computeIfAbsent(rows, this::attempt).get();
  }

  private Supplier<Part> attempt(SourceData rows) {
    String relation = database.newName();
    try {
      Part part = new Part(relation, rows.copy(source, needed, database, relation));
      return () -> part;
    } catch (RunException | DuckDbFailure e) {
      RuntimeException failure =
          e instanceof DuckDbFailure
              ? Failures.explain("reading " + source.table(), (DuckDbFailure) e)
              : e;
      return () -> {
        throw failure;
      };
    }
  }
}
