package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.version.SinkData;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A source in CSV, Parquet or JSON lines: one file, or all that match a glob. Nothing is touched
 * until it is asked for. Every method that reads may throw a {@link RunException}.
 */
public final class FileSource implements Versioned {
  /** Up to this many bytes, all columns are kept, so that a refusal can show whole rows. */
  private static final long KEPT_WHOLE = 1 << 20;

  private final Path folder;
  private final String location;
  private final CsvOptions options;

  /**
   * @param folder that against which a relative location is resolved
   * @param location a path or a glob, whose extension names the format
   */
  public FileSource(Path folder, String location, CsvOptions options) {
    this.folder = folder;
    this.location = location;
    this.options = options;
  }

  /** Whether the location names Parquet, which carries types that a proof may rest on. */
  public boolean hasSchema() {
    return Names.fold(location).matches("(?s).*\\.(parquet|parq|pq)");
  }

  /** The columns of the first file of a source that {@link #hasSchema}. Reads no rows. */
  public List<Column> schema(String zone) {
    return Lists.map(
        inspect(zone, this::firstColumns),
        column ->
            column.type().is(Type.Kind.TIMESTAMPTZ)
                ? new Column(column.name(), Type.timestampTz(zone))
                : column);
  }

  /**
   * Reads all rows, and tells of each column the narrowest usual type that fits, and its values.
   */
  public List<ColumnSummary> summarize(String zone) {
    return inspect(zone, this::summarize);
  }

  private List<ColumnSummary> summarize(TempDatabase database) {
    Table table = new Table(location, firstColumns(database));
    String name = database.newName();
    copy(new Source(table, List.of()), Set.copyOf(table.columns()), database, name);
    Format format = format(DataFile.find(folder, location, database).get(0), database);
    return new Summarizer(database, format.typesInText(), options).summarize(name, table.columns());
  }

  private <T> T inspect(String zone, Function<TempDatabase, T> question) {
    try (TempDatabase database = TempDatabase.open(zone)) {
      return question.apply(database);
    } catch (DuckDbFailure e) {
      throw new RunException(RunException.Kind.BAD_INPUT, location + ": " + e.getMessage(), e);
    }
  }

  @Override
  public Snapshot pin(Source source, TempDatabase database) {
    return new FilesSnapshot(this, options, DataFile.find(folder, location, database));
  }

  @Override
  public Loaded copy(Source source, Set<Column> needed, TempDatabase database, String target) {
    return copy(DataFile.find(folder, location, database), source, needed, database, target);
  }

  @Override
  public boolean wouldRead(SinkData sink) {
    try {
      return sink.sampleFiles().stream().anyMatch(new RealPath(folder.resolve(location))::matches);
    } catch (InvalidPathException e) {
      return false;
    }
  }

  /** Copies these files rather than those at the location. */
  Loaded copy(
      List<DataFile> files,
      Source source,
      Set<Column> needed,
      TempDatabase database,
      String target) {
    List<Column> declared = source.table().columns();
    boolean small = files.stream().mapToLong(DataFile::size).sum() <= KEPT_WHOLE;
    // The first column is kept in any case: it is usually the one that tells a row from the others.
    List<Column> kept =
        Lists.filter(
            declared, column -> small || needed.contains(column) || column == declared.get(0));
    Copier copier = new Copier(source, kept, database);

    Map<String, List<Part>> alike = new LinkedHashMap<>();
    for (DataFile file : files) {
      Part part =
          reading(file, () -> format(file, database).bind(file, declared, copier.hasNotNull()));
      alike.computeIfAbsent(part.quick(""), query -> new ArrayList<>()).add(part);
    }
    alike.values().forEach(parts -> copy(parts, copier));
    // A header that was read before a change may not be that of the rows that were read after it.
    files.forEach(DataFile::requireUnchanged);
    return copier.finish(target);
  }

  private static void copy(List<Part> parts, Copier copier) {
    if (copier.tryQuickly(parts)) {
      return;
    }
    if (parts.size() > 1) {
      int half = parts.size() / 2;
      copy(parts.subList(0, half), copier);
      copy(parts.subList(half, parts.size()), copier);
      return;
    }
    Part part = parts.get(0);
    reading(
        part.file(),
        () -> {
          copier.copyCarefully(part);
          return part;
        });
  }

  private List<Column> firstColumns(TempDatabase database) {
    DataFile file = DataFile.find(folder, location, database).get(0);
    List<Column> columns = reading(file, () -> format(file, database).columns(file));
    if (columns.isEmpty()) {
      throw file.badInput("the file names no columns");
    }
    return columns;
  }

  private Format format(DataFile file, TempDatabase database) {
    switch (file.extension()) {
      case "parquet":
      case "parq":
      case "pq":
        return new ParquetFormat(database, options);
      case "json":
      case "jsonl":
      case "ndjson":
        return new JsonFormat(database, options);
      default:
        if (options.isDefault() && !file.extension().matches("csv|tsv|tab|psv|txt")) {
          throw file.badInput(
              "the name does not end in .csv, .tsv, .parquet or .jsonl;"
                  + " to read it as CSV, set csv: {delim: ...}");
        }
        return new CsvFormat(database, options);
    }
  }

  /** Takes a step of reading a file, and blames the file for what goes wrong. */
  private static <T> T reading(DataFile file, Supplier<T> step) {
    try {
      return step.get();
    } catch (RunException e) {
      file.requireUnchanged();
      throw e;
    } catch (DuckDbFailure e) {
      file.requireUnchanged();
      if (e.is("Out of Memory")) {
        throw e;
      }
      RunException.Kind kind =
          e.is("Conversion") ? RunException.Kind.DATA_REFUSED : RunException.Kind.BAD_INPUT;
      throw new RunException(kind, file.label() + ": " + e.getMessage(), e);
    }
  }
}
