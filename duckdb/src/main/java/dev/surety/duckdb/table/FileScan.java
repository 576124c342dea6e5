package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableStore;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.TempDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** Queries of the files of one table, for one database. */
final class FileScan {
  /** A file never changes, so its footer is kept for as long as its table's store keeps it. */
  private static final Map<StoredFile, Footer> FOOTERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  final String label;
  final TempDatabase database;
  private final BiFunction<String, Path, Path> fetch;
  private final Map<String, Path> fetched = new HashMap<>();
  private final Map<StoredFile, Integer> numbers = new IdentityHashMap<>();
  @Nullable private Path scratch;

  /** {@code fetch} is as {@link TableStore#fetch}. */
  FileScan(String label, BiFunction<String, Path, Path> fetch, TempDatabase database) {
    this.label = label;
    this.fetch = fetch;
    this.database = database;
  }

  FileScan(TableStore store, TempDatabase database) {
    this(store.label(), store::fetch, database);
  }

  /** What stands for a file in the column {@code file}. */
  int number(StoredFile file) {
    return numbers.computeIfAbsent(file, unused -> numbers.size());
  }

  /** How many rows a table with a column {@code file} has for each number in that. */
  Map<Integer, Long> rowsByFile(String table) {
    return database.query("SELECT file, count(*) FROM " + table + " GROUP BY file").stream()
        .collect(
            Collectors.toMap(
                row -> Integer.valueOf(row.get(0).orElseThrow()),
                row -> Long.valueOf(row.get(1).orElseThrow())));
  }

  /** The rows that no delete file takes out, with the columns of {@link #all}. */
  String live(List<StoredFile> files, List<Field> fields) {
    List<StoredFile> holed = Lists.filter(files, file -> !file.deletes().isEmpty());
    if (holed.isEmpty()) {
      return all(files, fields);
    }
    return String.format(
        "(%s) UNION ALL (FROM (%s) ANTI JOIN (%s) USING (file, pos))",
        all(Lists.filter(files, file -> file.deletes().isEmpty()), fields),
        all(holed, fields),
        new DeletedRows(this).positions(holed, StoredFile::deletes));
  }

  /** Every row, deleted or not: the fields, then its {@code file} and its {@code pos} in that. */
  String all(List<StoredFile> files, List<Field> fields) {
    if (files.isEmpty()) {
      return String.format(
          "SELECT %s, 0 AS file, CAST(0 AS BIGINT) AS pos WHERE false",
          Sql.list(fields.size(), i -> Sql.cast("NULL", fields.get(i).type()) + " AS c" + i));
    }
    return Sql.unionAll(Lists.map(alike(files), group -> scan(group, fields)));
  }

  /** Why some file does not hold these fields as the table says, if one does not. */
  Optional<String> misfit(List<StoredFile> files, List<Field> fields) {
    return alike(files).stream()
        .flatMap(group -> misfit(group.get(0), fields).stream())
        .findFirst();
  }

  private Optional<String> misfit(StoredFile file, List<Field> fields) {
    return fields.stream()
        .filter(field -> !file.partition().containsKey(field.name()))
        .flatMap(field -> footer(file).misfit(field).stream())
        .map(cause -> "its file " + file.location() + " " + cause)
        .findFirst();
  }

  /** Groups of files that one scan can read. */
  private Collection<List<StoredFile>> alike(List<StoredFile> files) {
    List<StoredFile> unread = Lists.filter(files, file -> !FOOTERS.containsKey(file));
    if (!unread.isEmpty()) {
      try {
        Map<Path, Footer> read = Footer.read(Set.copyOf(Lists.map(unread, this::local)), database);
        unread.forEach(file -> FOOTERS.put(file, read.get(local(file))));
      } catch (DuckDbFailure e) {
        throw new RunException(
            RunException.Kind.BAD_INPUT, label + ": a file cannot be read: " + e.getMessage(), e);
      }
    }
    return files.stream()
        .collect(
            Collectors.groupingBy(
                file -> List.of(footer(file), file.partition().keySet()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  private static Footer footer(StoredFile file) {
    return Objects.requireNonNull(FOOTERS.get(file));
  }

  /** The schema option gives our own names, so that none hides a virtual column of DuckDB's. */
  private String scan(List<StoredFile> files, List<Field> fields) {
    StoredFile first = files.get(0);
    Optional<String> misfit = misfit(first, fields);
    if (misfit.isPresent()) {
      throw new RunException(RunException.Kind.BAD_INPUT, label + ": " + misfit.get());
    }
    Footer footer = footer(first);
    boolean byId = fields.stream().allMatch(field -> field.id().isPresent());
    List<String> cells = new ArrayList<>();
    List<String> schema = new ArrayList<>();
    for (Field field : fields) {
      String cell = "c" + cells.size();
      Optional<String> name = footer.nameOf(field);
      String value = Sql.cast("NULL", field.type());
      if (first.partition().containsKey(field.name())) {
        List<Literal> values =
            Lists.map(files, file -> Objects.requireNonNull(file.partition().get(field.name())));
        value = Sql.pick(values, field.type(), "file_index");
      } else if (name.isPresent()) {
        Type type = footer.readAs(field);
        String key = byId ? Integer.toString(field.id().getAsInt()) : Sql.text(name.get());
        schema.add(entry(key, "r" + cell, type));
        // CASE keeps filters out of the reader.
        String read =
            footer.castsAsItReads(field) ? "CASE WHEN file_row_number >= 0 THEN r%s END" : "r%s";
        value = Recast.of(String.format(read, cell), type, field.type());
      }
      cells.add(value + " AS " + cell);
    }
    if (schema.isEmpty()) {
      schema.add(entry("'no such column'", "unused", Type.INTEGER));
    }
    long rows = files.stream().mapToLong(file -> file.rows().orElse(file.bytes() / 16)).sum();
    return String.format(
        "SELECT %s, %s AS file, file_row_number AS pos FROM read_parquet([%s], schema = MAP {%s},"
            + " can_have_nan = true, hive_partitioning = false, explicit_cardinality = %s)",
        String.join(", ", cells),
        Sql.pick(
            Lists.map(files, file -> Literal.of(Type.INTEGER, number(file))),
            Type.INTEGER,
            "file_index"),
        Sql.list(files, file -> Sql.path(local(file))),
        String.join(", ", schema),
        rows);
  }

  private static String entry(String key, String name, Type type) {
    return String.format(
        "%s: {name: '%s', type: %s, default_value: NULL}", key, name, Sql.text(type.sql()));
  }

  private Path local(StoredFile file) {
    return fetched.computeIfAbsent(
        file.location(), location -> plainlyNamed(fetch.apply(location, scratch())));
  }

  /** DuckDB takes any path as a glob, and to match an escaped one it lists the whole folder. */
  Path plainlyNamed(Path file) {
    if (file.toString().chars().noneMatch(letter -> "*?[".indexOf(letter) >= 0)) {
      return file;
    }
    try {
      try {
        return Files.createSymbolicLink(database.newFile(), file.toAbsolutePath());
      } catch (IOException | UnsupportedOperationException e) {
        return Files.copy(file, database.newFile());
      }
    } catch (IOException e) {
      throw new RunException(
          RunException.Kind.BAD_INPUT, label + ": a file cannot be read: " + e, e);
    }
  }

  private Path scratch() {
    if (scratch == null) {
      scratch = database.newFolder();
    }
    return scratch;
  }
}
