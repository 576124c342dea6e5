package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.LocalFolder;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.Version;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** A Parquet sink's file as it was when opened, and the writes that follow it. */
final class ParquetContents implements Contents {
  private static final String OWN = "surety.file.";

  /** Differs in each file that is written. */
  private static final String WRITE = OWN + "write";

  private static final String TABLE = OWN + "table";
  private static final String VERSION = OWN + "version";
  private static final String COLUMNS = OWN + "columns";

  private final Path file;
  private final Layout layout;
  private final FileScan scan;

  /** A private copy of the file, if there is one. It may be made only when it is scanned. */
  @Nullable private final Path pinned;

  /** A file that has its footer. */
  @Nullable private final Path described;

  private final List<Object> stamp;
  private final Map<String, String> footer;

  /** The change that led here, if this database made it. */
  private final Map<Version, Supplier<Difference>> known;

  private ParquetContents(
      Path file,
      Layout layout,
      FileScan scan,
      @Nullable Path pinned,
      @Nullable Path described,
      List<Object> stamp,
      Map<String, String> footer,
      Map<Version, Supplier<Difference>> known) {
    this.file = file;
    this.layout = layout;
    this.scan = scan;
    this.pinned = pinned;
    this.described = described;
    this.stamp = stamp;
    this.known = known;
    this.footer = Map.copyOf(footer);
  }

  static Contents open(Path file, Layout layout, TempDatabase database) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new RunException(
          RunException.Kind.BAD_INPUT,
          file + ": this is a folder or a device; a Parquet sink is one file");
    }
    try {
      // In this order, a write between the two can only make the next commit a conflict.
      List<Object> stamp = SingleFile.stamp(file);
      OpenFile open = new OpenFile(file, database);
      FileScan scan = new FileScan(file.toString(), (copy, scratch) -> open.fetch(copy), database);
      return new ParquetContents(
          file,
          layout,
          scan,
          open.copy,
          open.footer,
          stamp,
          footer(open.footer, database),
          Map.of());
    } catch (NoSuchFileException e) {
      FileScan scan = new FileScan(file.toString(), (copy, scratch) -> Path.of(copy), database);
      return new ParquetContents(file, layout, scan, null, null, List.of(), Map.of(), Map.of());
    } catch (IOException e) {
      throw new RunException(
          RunException.Kind.BAD_INPUT, file + " cannot be read: " + LocalFolder.inWords(e), e);
    }
  }

  /** None of a file that is not Parquet. */
  private static Map<String, String> footer(Path file, TempDatabase database) {
    try {
      return database
          .queryApart(
              "SELECT decode(key), decode(value) FROM parquet_kv_metadata(" + Sql.path(file) + ")")
          .stream()
          .collect(
              Collectors.toMap(
                  row -> row.get(0).orElse(""), row -> row.get(1).orElse(""), (one, other) -> one));
    } catch (DuckDbFailure e) {
      return Map.of();
    }
  }

  @Override
  public Optional<Map<String, String>> properties() {
    Map<String, String> properties = new HashMap<>(footer);
    properties.keySet().removeIf(key -> key.startsWith(OWN));
    return pinned == null ? Optional.empty() : Optional.of(properties);
  }

  /** DuckDB drops the footer's properties when it copies a file, but other writers keep them. */
  @Override
  public Optional<String> foreignWrite() {
    if (pinned == null || !footer.containsKey(WRITE)) {
      return Optional.empty();
    }
    String writer = metadata("created_by");
    return writer.startsWith("DuckDB")
        ? Optional.empty()
        : Optional.of("the file was written again by " + writer);
  }

  private String metadata(String column) {
    Path of = Objects.requireNonNull(described);
    String query = "SELECT " + column + " FROM parquet_file_metadata(" + Sql.path(of) + ")";
    return scan.database.query(query).get(0).get(0).orElse("another tool");
  }

  @Override
  public boolean fits() {
    return columns().equals(footer.get(COLUMNS));
  }

  private String columns() {
    return Sql.list(layout.fields(), field -> Names.quote(field.name()) + " " + field.type());
  }

  @Override
  public Snapshot snapshot() {
    return new TableSnapshot(
        new PlainState(version(), layout.fields(), List.of(), files(), footer),
        earlier -> FileChanges.lost("a Parquet file keeps no history"),
        known,
        layout,
        scan);
  }

  private Version version() {
    return new Version(footer.getOrDefault(TABLE, ""), footer.getOrDefault(VERSION, ""));
  }

  private List<StoredFile> files() {
    if (pinned == null || !fits()) {
      throw new IllegalStateException(file + " holds no table of the model's columns");
    }
    OptionalLong rows = OptionalLong.of(Long.parseLong(metadata("num_rows")));
    return List.of(new StoredFile(pinned.toString(), 0, rows, Map.of(), Map::of, List.of()));
  }

  @Override
  public Contents replace(String rows, Map<String, String> properties) {
    return ParquetCopy.explaining(
        scan.label, () -> write(layout.encode(rows), properties, true, null));
  }

  @Override
  public Optional<Contents> change(
      @Nullable String inserted,
      @Nullable String deleted,
      List<Column> key,
      Map<String, String> properties) {
    List<StoredFile> files = files();
    Function<Deletion, Contents> apply =
        deletion -> {
          String fresh = inserted == null ? null : Sql.keep(layout.encode(inserted), scan.database);
          return write(
              String.format(
                  "SELECT %s FROM (%s)%s",
                  Sql.cells(layout.fields().size()),
                  deletion.survivors(files),
                  fresh == null ? "" : " UNION ALL FROM " + fresh),
              properties,
              inserted != null || deleted != null,
              () -> deletion.difference(fresh, layout));
        };
    return ParquetCopy.explaining(
        scan.label, () -> Deletion.find(deleted, key, layout, files, scan).map(apply));
  }

  private Contents write(
      String query,
      Map<String, String> properties,
      boolean changesRows,
      @Nullable Supplier<Difference> change) {
    String write = UUID.randomUUID().toString();
    Map<String, String> next = new TreeMap<>(footer.containsKey(WRITE) ? footer : Map.of());
    next.putAll(properties);
    next.putIfAbsent(TABLE, write);
    next.put(WRITE, write);
    next.put(COLUMNS, columns());
    if (changesRows) {
      next.put(VERSION, write);
    }
    String pairs =
        Sql.list(
            next.entrySet(),
            pair -> LiteralText.quote(pair.getKey()) + ": " + Sql.text(pair.getValue()));
    Path written = scan.database.newFile();
    new ParquetCopy(layout.fields(), scan.database)
        .run(query, "", written, ", KV_METADATA {" + pairs + "}");
    List<Object> nextStamp = SingleFile.replace(file, written, this::isUnchanged);
    return new ParquetContents(
        file,
        layout,
        scan,
        written,
        written,
        nextStamp,
        next,
        change == null ? Map.of() : Map.of(version(), change));
  }

  private boolean isUnchanged() throws IOException {
    // A stamp may come again, and a footer may be copied by another tool; not so both.
    return SingleFile.stamp(file).equals(stamp)
        && (pinned == null
            || footer.equals(footer(scan.plainlyNamed(file.toAbsolutePath()), scan.database)));
  }

  @Override
  public Contents tidy() {
    return this;
  }
}
