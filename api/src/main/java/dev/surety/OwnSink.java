package dev.surety;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.run.DuckDbResult;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.table.MemorySink;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.SinkData;
import dev.surety.duckdb.version.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * A user's {@link Sink}, with a copy of its rows in memory from which each change is worked out.
 */
final class OwnSink implements SinkData {
  private final Sink own;
  private final SinkData copy = MemorySink.create();

  /** Whether the sink is known to hold what the copy does. */
  private boolean inStep = true;

  OwnSink(Sink own) {
    this.own = own;
  }

  @Override
  public String label() {
    return "a sink of your own";
  }

  @Override
  public Optional<String> refusal(Column column, ValueSet values) {
    return copy.refusal(column, values);
  }

  @Override
  public synchronized Contents open(Table model, TempDatabase database) {
    return new Followed(copy.open(model, database), inStep, model, database);
  }

  /** The copy commits first, so that of two refreshes that race only one reaches the sink. */
  private synchronized Optional<Contents> write(
      Supplier<Optional<Contents>> commit, Change change) {
    if (!inStep && !change.replacesAll()) {
      throw new RunException(RunException.Kind.CONFLICT, label() + " failed in another refresh");
    }
    Optional<Contents> written = commit.get();
    if (written.isPresent()) {
      inStep = false;
      try {
        own.write(change);
      } catch (Exception e) {
        if (e instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        // Its message may hold credentials, so only the cause has it.
        throw new RunException(
            RunException.Kind.WRITE_FAILED, label() + " threw " + e.getClass().getName(), e);
      }
      inStep = true;
    }
    return written;
  }

  private final class Followed implements Contents {
    private final Contents held;
    private final boolean same;
    private final Table model;
    private final TempDatabase database;

    Followed(Contents held, boolean same, Table model, TempDatabase database) {
      this.held = held;
      this.same = same;
      this.model = model;
      this.database = database;
    }

    @Override
    public Optional<Map<String, String>> properties() {
      return held.properties();
    }

    @Override
    public Optional<String> foreignWrite() {
      return Optional.empty();
    }

    @Override
    public boolean fits() {
      return same && held.fits();
    }

    @Override
    public Snapshot snapshot() {
      return held.snapshot();
    }

    @Override
    public Contents replace(String rows, Map<String, String> properties) {
      Change change = new Change(true, () -> rows(rows), Stream::empty, properties);
      return write(() -> Optional.of(held.replace(rows, properties)), change).orElseThrow();
    }

    @Override
    public Optional<Contents> change(
        @Nullable String inserted,
        @Nullable String deleted,
        List<Column> key,
        Map<String, String> properties) {
      // With no key, the copy takes out only rows that are identical to those that the sink is
      // told.
      return write(
          () -> held.change(inserted, deleted, List.of(), properties),
          new Change(false, () -> rows(inserted), () -> rows(deleted), properties));
    }

    @Override
    public Contents tidy() {
      return held.tidy();
    }

    private Stream<Row> rows(@Nullable String relation) {
      Row.Header header = new Row.Header(Lists.map(model.columns(), Column::name));
      return relation == null
          ? Stream.empty()
          : new DuckDbResult(database, relation, model.columns())
              .values()
              .map(values -> new Row(header, values));
    }
  }
}
