package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.Location;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.table.TableSink;
import dev.surety.duckdb.version.SinkData;
import dev.surety.internal.text.Diagnostics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** Where a sink is, and how it is kept. Immutable. */
public final class Place {
  /** Long enough for a reader that is slow, and for a downstream refresh that is late. */
  public static final Duration RETENTION = Duration.ofDays(7);

  /** A shorter one could delete the files of a commit that is still being made. */
  public static final Duration LEAST_RETENTION = Duration.ofHours(1);

  private final BiFunction<List<String>, Duration, SinkData> opener;
  private final boolean table;
  private final List<String> partitionedBy;
  private final Duration retention;

  private Place(
      BiFunction<List<String>, Duration, SinkData> opener,
      boolean table,
      List<String> partitionedBy,
      Duration retention) {
    this.opener = opener;
    this.table = table;
    this.partitionedBy = List.copyOf(partitionedBy);
    this.retention = retention;
  }

  /** A Delta or Iceberg table. Its location and options are asked for when it is opened. */
  public static Place table(
      String format,
      Path folder,
      Supplier<String> location,
      Supplier<Map<String, String>> options) {
    return new Place(
        (partitionedBy, retention) ->
            new TableSink(
                Stores.open(format, folder, location.get(), options.get()),
                Stores.format(format)::storedAs,
                partitionedBy,
                retention),
        true,
        List.of(),
        RETENTION);
  }

  /** A sink that has neither partitions nor a history. */
  public static Place plain(Supplier<SinkData> data) {
    return new Place((partitionedBy, retention) -> data.get(), false, List.of(), RETENTION);
  }

  public Place partitionedBy(List<String> columns, @Nullable Location at) {
    requireTable("partitions", at);
    if (columns.stream().map(Names::fold).distinct().count() < columns.size()) {
      throw new BadInputException("bad_value", "a partition column stands twice", at, null);
    }
    return new Place(opener, table, columns, retention);
  }

  public Place retaining(Duration history, @Nullable Location at) {
    requireTable("a retention", at);
    if (history.compareTo(LEAST_RETENTION) < 0) {
      throw new BadInputException(
          "bad_value", "a retention of under an hour could delete files that are in use", at, null);
    }
    return new Place(opener, table, partitionedBy, history);
  }

  private void requireTable(String what, @Nullable Location at) {
    if (!table) {
      throw new BadInputException(
          "bad_value",
          "only a Delta or Iceberg sink has " + what,
          at,
          "those have a log, which commits many files at once");
    }
  }

  /**
   * The sink for a model. Nothing is read yet.
   *
   * @throws BadInputException if a partition column is not the model's, or a variable is not set
   */
  public SinkData open(Table model, @Nullable Location at) {
    List<String> names = Lists.map(model.columns(), Column::name);
    List<String> folded = Lists.map(names, Names::fold);
    List<String> own = new ArrayList<>();
    for (String column : partitionedBy) {
      if (!folded.contains(Names.fold(column))) {
        throw new BadInputException(
            "unknown_column",
            model + " has no column " + column + " to partition its sink by",
            at,
            Diagnostics.didYouMean(column, names));
      }
      own.add(names.get(folded.indexOf(Names.fold(column))));
    }
    if (!own.isEmpty() && own.size() == names.size()) {
      throw new BadInputException(
          "bad_value",
          "the sink of " + model + " cannot be partitioned by all of its columns",
          at,
          null);
    }
    return opener.apply(own, retention);
  }
}
