package dev.surety.duckdb.table;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import dev.surety.duckdb.source.Relation;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.SinkData;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A stored table as a source. Its declared columns are found among the table's by name. */
public final class TableSource implements Versioned {
  private final TableStore store;

  public TableSource(TableStore store) {
    this.store = store;
  }

  /**
   * The table's own columns. Reads no rows.
   *
   * @throws RunException if there is no table
   */
  public List<Field> fields() {
    return latest().fields();
  }

  @Override
  public Snapshot pin(Source source, TempDatabase database) {
    TableState state = latest();
    return new TableSnapshot(
        state,
        earlier -> store.changes(earlier, state),
        Map.of(),
        new Declared(store.label(), source.table().columns(), state.fields()),
        new FileScan(store, database));
  }

  @Override
  public boolean wouldRead(SinkData sink) {
    return sink instanceof TableSink && ((TableSink) sink).isIn(store);
  }

  private TableState latest() {
    return store
        .latest()
        .orElseThrow(
            () ->
                new RunException(
                    RunException.Kind.BAD_INPUT, store.label() + ": there is no table here"));
  }

  /** Fields as the declared columns of their names, whose types may be others. */
  private static final class Declared implements Presentation {
    private final String label;
    private final List<Column> columns;
    private final List<Field> fields;

    Declared(String label, List<Column> columns, List<Field> own) {
      this.label = label;
      this.columns = columns;
      this.fields = Lists.map(Relation.find(columns, Lists.map(own, Field::name), label), own::get);
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public List<Field> fields() {
      return fields;
    }

    @Override
    public SourceData checked(String query, List<StoredFile> files) {
      return (source, needed, database, target) ->
          relation(query)
              .load(
                  source, own(), i -> FileBounds.ofCurrent(files, fields.get(i)), database, target);
    }

    @Override
    public SourceData trusted(String query) {
      return (source, needed, database, target) ->
          relation(query).show(source, own(), database, target);
    }

    private Relation relation(String query) {
      return new Relation(label, "(" + query + ")", true);
    }

    private List<Column> own() {
      return IntStream.range(0, fields.size())
          .mapToObj(i -> new Column("c" + i, fields.get(i).type()))
          .collect(Collectors.toList());
    }

    @Override
    public boolean keepsOrder(int column) {
      return FileBounds.sameLine(columns.get(column).type(), fields.get(column).type());
    }
  }
}
