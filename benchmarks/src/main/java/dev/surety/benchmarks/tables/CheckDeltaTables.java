package dev.surety.benchmarks.tables;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Breach;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Version;
import dev.surety.delta.DeltaFormat;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.table.TableSource;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that each table in {@code data/delta} is read right or refused by name. Its last version
 * must have the rows that its writer was given, and the change between any two versions must be
 * exactly the difference of their rows.
 */
public final class CheckDeltaTables {
  private static final Map<String, String> REFUSED =
      Map.of(
          "cdf-table-with-cdc-and-dvs", "deletion vectors",
          "table_with_column_mapping", "column mapping");

  /** The first columns of each row. */
  private static final Map<String, String> ROWS =
      Map.of(
          "cdf-table",
          "1|Steve|2023-12-22, 2|Bob|2023-12-22, 3|Dave|2023-12-22, 4|Kate|2023-12-22,"
              + " 5|Emily|2023-12-29, 6|Carl|2023-12-29, 8|Claire|2023-12-25, 9|Ada|2023-12-25,"
              + " 10|Borb|2023-12-25",
          "delta-0.8.0-null-partition",
          "A|1, NULL|2",
          "delta-0.8.0-special-partition",
          "A/A|1, B B|2",
          "delta-1.2.1-only-struct-stats",
          "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11",
          "simple_table_with_cdc",
          "0|Mino",
          "simple_table_with_checkpoint",
          "0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9");

  private final Path table;
  private final TempDatabase database;

  private CheckDeltaTables(Path table, TempDatabase database) {
    this.table = table;
    this.database = database;
  }

  public static void main(String[] args) throws IOException {
    if (args.length != 1) {
      System.err.println("usage: CheckDeltaTables SHARED_DIR");
      System.exit(2);
    }
    List<Path> tables = Lists.filter(list(Path.of(args[0], "data", "delta")), Files::isDirectory);
    int right = 0;
    for (Path table : tables) {
      try (TempDatabase database = TempDatabase.open("UTC")) {
        System.out.println(
            table.getFileName() + ": " + new CheckDeltaTables(table, database).check());
        right++;
      } catch (RunException | IllegalStateException e) {
        System.out.println(table.getFileName() + ": WRONG: " + e.getMessage());
      }
    }
    System.exit(right == tables.size() && right == ROWS.size() + REFUSED.size() ? 0 : 1);
  }

  private String check() throws IOException {
    String name = table.getFileName().toString();
    String feature = REFUSED.get(name);
    if (feature != null) {
      try {
        at(table).fields();
      } catch (RunException e) {
        if (e.kind() == RunException.Kind.UNSUPPORTED && e.toString().contains(feature)) {
          return "refused for " + feature;
        }
        throw e;
      }
      throw new IllegalStateException("it is not refused");
    }
    List<String> expected = List.of(ROWS.getOrDefault(name, "").split(", "));
    Source source = source(at(table));
    int width = expected.get(0).split("\\|").length;
    List<List<String>> rows = rows(Optional.of(at(table).pin(source, database).rows()), source);
    requireSame(expected, Lists.map(rows, row -> String.join("|", row.subList(0, width))), "rows");
    return rows.size()
        + " rows, and the changes of "
        + checkChanges()
        + " pairs of versions add up";
  }

  /** Lets a copy of the table grow by one commit at a time. */
  private int checkChanges() throws IOException {
    Path copy = Files.createTempDirectory("surety-");
    try (Stream<Path> entries = Files.walk(table)) {
      List<Path> files = entries.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
      Path log = table.resolve("_delta_log");
      for (Path file : Lists.filter(files, each -> !each.startsWith(log))) {
        copy(file, copy);
      }
      Map<Version, List<List<String>>> versions = new LinkedHashMap<>();
      int pairs = 0;
      for (Path file : Lists.filter(files, each -> each.startsWith(log))) {
        copy(file, copy);
        if (file.toString().endsWith(".json")) {
          Source source = source(at(copy));
          Snapshot later = at(copy).pin(source, database);
          List<List<String>> after = rows(Optional.of(later.rows()), source);
          versions.forEach(
              (earlier, before) -> checkChange(later.since(earlier), source, before, after));
          pairs += versions.size();
          versions.put(later.version(), after);
        }
      }
      return pairs;
    } finally {
      TempDatabase.remove(copy.toFile());
    }
  }

  private void copy(Path file, Path toTable) throws IOException {
    Path target = toTable.resolve(table.relativize(file));
    Files.createDirectories(target.getParent());
    Files.copy(file, target);
  }

  private void checkChange(
      Difference change, Source source, List<List<String>> before, List<List<String>> after) {
    if (change.unknown().isPresent()) {
      throw new IllegalStateException("a change cannot be told: " + change.unknown().get());
    }
    int width = source.table().columns().size();
    // A column that was added since is NULL on the earlier rows.
    List<List<String>> widened =
        Lists.map(
            before, row -> Lists.concat(row, Collections.nCopies(width - row.size(), "NULL")));
    requireSame(minus(after, widened), rows(change.inserted(), source), "inserted rows");
    requireSame(minus(widened, after), rows(change.deleted(), source), "deleted rows");
  }

  private static <T> List<T> minus(List<T> rows, List<T> others) {
    List<T> left = new ArrayList<>(rows);
    others.forEach(left::remove);
    return left;
  }

  private static <T> void requireSame(List<T> expected, List<T> found, String what) {
    if (expected.size() != found.size() || !minus(expected, found).isEmpty()) {
      throw new IllegalStateException("the " + what + " are " + found + ", and not " + expected);
    }
  }

  private List<List<String>> rows(Optional<SourceData> data, Source source) {
    if (data.isEmpty()) {
      return List.of();
    }
    String target = database.newName();
    Set<Column> all = Set.copyOf(source.table().columns());
    List<Breach> breaches = data.get().copy(source, all, database, target).breaches();
    if (!breaches.isEmpty()) {
      throw new RunException(breaches);
    }
    return Lists.map(
        database.query("FROM " + target), row -> Lists.map(row, cell -> cell.orElse("NULL")));
  }

  private static TableSource at(Path table) {
    return new TableSource(new DeltaFormat().at(table.toAbsolutePath().toString(), Map.of()));
  }

  private static Source source(TableSource table) {
    List<Column> columns =
        Lists.map(table.fields(), field -> new Column(field.name(), field.type()));
    return new Source(new Table("t", columns), List.of());
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().collect(Collectors.toList());
    }
  }
}
