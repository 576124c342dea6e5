package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.store.TableStore;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.source.RealPath;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.SinkData;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A stored table as a sink. A change writes again only the files that lose a row. */
public final class TableSink implements SinkData {
  /** Delta forbids these in a name, and Spark before 3.3 reads no Parquet column that has one. */
  private static final Pattern UNREADABLE_NAME = Pattern.compile("[ ,;{}()=\\p{Cc}]");

  private final TableStore store;
  private final StoredTypes types;
  private final List<String> partitionBy;
  private final Duration retention;

  /**
   * @param storedAs as {@link dev.surety.core.store.TableFormat#storedAs}
   * @param partitionBy some of the model's columns, each once, and not all
   * @param retention how long old versions stay readable
   */
  public TableSink(
      TableStore store,
      Function<Type, Optional<Type>> storedAs,
      List<String> partitionBy,
      Duration retention) {
    this.store = store;
    this.types = new StoredTypes(storedAs);
    this.partitionBy = List.copyOf(partitionBy);
    this.retention = retention;
  }

  @Override
  public String label() {
    return store.label();
  }

  @Override
  public Optional<String> refusal(Column column, ValueSet values) {
    if (UNREADABLE_NAME.matcher(column.name()).find()) {
      return Optional.of(
          "other tools cannot read a column named "
              + Names.quote(column.name())
              + "; give it a name without spaces or any of ,;{}()=");
    }
    return types.refusal(column, values).or(() -> partitionRefusal(column));
  }

  /** The formats spell a partition's float or timestamp in ways that readers disagree on. */
  private Optional<String> partitionRefusal(Column column) {
    Type stored = types.of(column.type()).orElse(column.type());
    boolean faithful =
        stored.isExact()
            || Stream.of(Type.Kind.BOOLEAN, Type.Kind.VARCHAR, Type.Kind.DATE).anyMatch(stored::is);
    return faithful || !Lists.map(partitionBy, Names::fold).contains(Names.fold(column.name()))
        ? Optional.empty()
        : Optional.of(
            String.format(
                "%s is of type %s, and cannot name partitions; partition by a date, a whole or"
                    + " decimal number, text or a boolean",
                column.name(), column.type()));
  }

  @Override
  public Contents open(Table model, TempDatabase database) {
    for (Column column : model.columns()) {
      Optional<String> refusal = partitionRefusal(column);
      if (refusal.isPresent()) {
        throw new RunException(RunException.Kind.UNSUPPORTED, label() + ": " + refusal.get());
      }
    }
    return TableContents.open(store, model, types::of, partitionBy, retention, database);
  }

  @Override
  public List<Path> sampleFiles() {
    String partition = String.join("", Lists.map(partitionBy, column -> "column=value/"));
    List<String> names =
        List.of(partition + "surety-0.parquet", "data/surety-0.parquet", "_delta_log/0.json");
    return folderOf(store).map(folder -> Lists.map(names, folder::resolve)).orElse(List.of());
  }

  boolean isIn(TableStore other) {
    return store == other
        || (folderOf(store).isPresent() && folderOf(store).equals(folderOf(other)));
  }

  /** A local table's label is its absolute path. */
  private static Optional<Path> folderOf(TableStore table) {
    return Optional.of(table.label())
        .filter(label -> new File(label).isAbsolute())
        .map(label -> new RealPath(Path.of(label)).path());
  }
}
