package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import dev.surety.core.store.Version;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** One version of a sink's table, and the writes that follow it. */
final class TableContents implements Contents {
  private final TableStore store;
  @Nullable private final TableState state;
  private final Layout layout;
  private final List<Integer> partitionBy;
  private final Duration retention;
  private final FileScan scan;

  /** The change that led here, if this database made it. */
  private final Map<Version, Supplier<Difference>> known;

  private TableContents(
      TableStore store,
      @Nullable TableState state,
      Layout layout,
      List<Integer> partitionBy,
      Duration retention,
      FileScan scan,
      Map<Version, Supplier<Difference>> known) {
    this.store = store;
    this.state = state;
    this.layout =
        state != null && layout.matches(state.fields())
            ? new Layout(layout.columns(), state.fields())
            : layout;
    this.partitionBy = partitionBy;
    this.retention = retention;
    this.scan = scan;
    this.known = known;
  }

  static Contents open(
      TableStore store,
      Table model,
      Function<Type, Optional<Type>> storedAs,
      List<String> partitionBy,
      Duration retention,
      TempDatabase database) {
    Optional<TableState> state = store.latest();
    // Should the columns have changed, the new ones must not be taken for the old.
    int lastId =
        state.map(TableState::fields).orElse(List.of()).stream()
            .mapToInt(field -> field.id().orElse(0))
            .max()
            .orElse(0);
    Layout layout = Layout.of(model, storedAs, lastId + 1, store.label());
    List<Integer> places = Lists.map(partitionBy, layout::indexOf);
    return new TableContents(
        store,
        state.orElse(null),
        layout,
        places,
        retention,
        new FileScan(store, database),
        Map.of());
  }

  @Override
  public Optional<Map<String, String>> properties() {
    return Optional.ofNullable(state).map(TableState::properties);
  }

  @Override
  public Optional<String> foreignWrite() {
    return Optional.ofNullable(state).flatMap(store::foreignWrite);
  }

  @Override
  public boolean fits() {
    return state != null
        && layout.matches(state.fields())
        && state.partitionedBy().equals(partitionNames());
  }

  @Override
  public Snapshot snapshot() {
    TableState held = held();
    return new TableSnapshot(held, earlier -> store.changes(earlier, held), known, layout, scan);
  }

  @Override
  public Contents replace(String rows, Map<String, String> properties) {
    List<StoredFile> added =
        ParquetCopy.explaining(store.label(), () -> writer().write(layout.encode(rows)));
    return commit(added, state == null ? List.of() : state.files(), properties, true, Map.of());
  }

  @Override
  public Optional<Contents> change(
      @Nullable String inserted,
      @Nullable String deleted,
      List<Column> key,
      Map<String, String> properties) {
    return ParquetCopy.explaining(
        store.label(),
        () ->
            Deletion.find(deleted, key, layout, held().files(), scan)
                .map(found -> change(found, inserted, properties)));
  }

  private Contents change(
      Deletion deletion, @Nullable String inserted, Map<String, String> properties) {
    if (deletion.files().isEmpty()) {
      List<StoredFile> added =
          inserted == null ? List.of() : writer().write(layout.encode(inserted));
      return commit(added, List.of(), properties, true, Map.of());
    }
    // Kept, so that those downstream need not find the change again among all the rewritten rows.
    String fresh = inserted == null ? null : Sql.keep(layout.encode(inserted), scan.database);
    return commit(
        rewrite(deletion, fresh),
        deletion.files(),
        properties,
        true,
        Map.of(held().version(), () -> deletion.difference(fresh, layout)));
  }

  /** Inserted rows join the last file that is written anyway, if they fit in it. */
  private List<StoredFile> rewrite(Deletion deletion, @Nullable String inserted) {
    List<List<StoredFile>> bins =
        Bins.pack(Lists.filter(deletion.files(), file -> deletion.kept(file) > 0), deletion::kept);
    if (inserted == null) {
      return merge(bins, deletion, null);
    }
    if (partitionBy.isEmpty() && !bins.isEmpty()) {
      long taken = bins.get(bins.size() - 1).stream().mapToLong(deletion::kept).sum();
      if (taken + Sql.count(inserted, scan.database) <= FileWriter.FULL) {
        return merge(bins, deletion, inserted);
      }
    }
    return Lists.concat(merge(bins, deletion, null), writer().write("FROM " + inserted));
  }

  /** A file for each bin, the last of which gets the rows of {@code more} too. */
  private List<StoredFile> merge(
      List<List<StoredFile>> bins, Deletion deletion, @Nullable String more) {
    if (bins.isEmpty()) {
      return List.of();
    }
    Map<Integer, Literal> binOf = new HashMap<>();
    for (int i = 0; i < bins.size(); i++) {
      for (StoredFile file : bins.get(i)) {
        binOf.put(scan.number(file), Literal.of(Type.INTEGER, i));
      }
    }
    List<Literal> byNumber =
        IntStream.rangeClosed(0, Collections.max(binOf.keySet()))
            .mapToObj(number -> binOf.getOrDefault(number, Literal.of(Type.INTEGER, 0)))
            .collect(Collectors.toList());
    String rows =
        String.format(
            "SELECT %s, %s AS bin FROM (%s)%s",
            Sql.cells(layout.fields().size()),
            Sql.pick(byNumber, Type.INTEGER, "file"),
            deletion.survivors(Lists.flatMap(bins, bin -> bin)),
            more == null ? "" : " UNION ALL SELECT *, " + (bins.size() - 1) + " FROM " + more);
    return writer().write(rows, Lists.map(bins, bin -> bin.get(0).partition()));
  }

  @Override
  public Contents tidy() {
    Contents tidied = this;
    List<List<StoredFile>> bins = fits() ? Bins.toCompact(held().files()) : List.of();
    if (!bins.isEmpty()) {
      List<StoredFile> merged =
          ParquetCopy.explaining(
              store.label(), () -> merge(bins, Deletion.none(layout.fields(), scan), null));
      try {
        tidied = commit(merged, Lists.flatMap(bins, bin -> bin), Map.of(), false, known);
      } catch (RunException e) {
        // Whoever came first will compact in turn.
        if (e.kind() != RunException.Kind.CONFLICT) {
          throw e;
        }
      }
    }
    store.tidy(retention);
    return tidied;
  }

  private Contents commit(
      List<StoredFile> added,
      List<StoredFile> removed,
      Map<String, String> properties,
      boolean changesRows,
      Map<Version, Supplier<Difference>> led) {
    Commit commit =
        new Commit(state, withIds(), partitionNames(), added, removed, properties, changesRows);
    return new TableContents(
        store, store.commit(commit), layout, partitionBy, retention, scan, led);
  }

  private FileWriter writer() {
    return new FileWriter(store, withIds(), partitionBy, scan.database);
  }

  /** A format that finds columns by name keeps no ids, and they are then the columns' places. */
  private List<Field> withIds() {
    List<Field> fields = new ArrayList<>();
    for (Field field : layout.fields()) {
      OptionalInt id = OptionalInt.of(field.id().orElse(fields.size() + 1));
      fields.add(new Field(field.name(), field.type(), field.required(), id));
    }
    return fields;
  }

  private List<String> partitionNames() {
    return Lists.map(partitionBy, i -> layout.fields().get(i).name());
  }

  private TableState held() {
    if (state == null || !fits()) {
      throw new IllegalStateException(store.label() + " holds no table of the model's columns");
    }
    return state;
  }
}
