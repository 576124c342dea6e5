package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableStore;
import dev.surety.duckdb.source.TempDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;

/** Writes rows as new files of a table, of modest size and each of one partition. */
final class FileWriter {
  private static final int GROUP_ROWS = 122_880;
  private static final int GROUPS = 2;

  /** The rows in a file, to which each thread may add a group. To delete one is to write all. */
  static final long FULL = GROUPS * GROUP_ROWS;

  /** DuckDB keeps 100 files open, and starts another for a bin whose file it had to close. */
  private static final int MOST_OPEN = 64;

  private final TableStore store;
  private final List<Field> fields;
  private final List<Integer> partitionBy;
  private final TempDatabase database;
  private final ParquetCopy copy;

  FileWriter(
      TableStore store, List<Field> fields, List<Integer> partitionBy, TempDatabase database) {
    this.store = store;
    this.fields = fields;
    this.partitionBy = partitionBy;
    this.database = database;
    this.copy = new ParquetCopy(fields, database);
  }

  /** Files of the rows of a query, roughly in their order. */
  List<StoredFile> write(String query) {
    if (partitionBy.isEmpty()) {
      return put(
          copy.run(query, "", database.newFile(), ", ROW_GROUPS_PER_FILE " + GROUPS),
          file -> Map.of());
    }
    String rows = Sql.keep(query, database);
    String keys = Sql.list(partitionBy, i -> "c" + i);
    // A large partition is cut into bins by the places of its rows.
    String partitions =
        Sql.keep(
            String.format(
                "SELECT *, CAST(sum(bins) OVER (ROWS UNBOUNDED PRECEDING) - bins AS BIGINT) AS first"
                    + " FROM (SELECT %s, min(rowid) AS start, max(rowid) - min(rowid) + 1 AS span,"
                    + " (count(*) - 1) // %s + 1 AS bins FROM %s GROUP BY %1$s)",
                keys, FULL, rows),
            database);
    List<Map<String, Literal>> bins = new ArrayList<>();
    for (List<Optional<String>> row :
        database.query("SELECT " + keys + ", bins FROM " + partitions + " ORDER BY first")) {
      int count = Integer.parseInt(row.get(partitionBy.size()).orElseThrow());
      bins.addAll(Collections.nCopies(count, partition(row)));
    }
    List<StoredFile> files =
        write(
            String.format(
                "SELECT r.*, first + (r.rowid - start) * bins // span AS bin FROM %s r JOIN %s p ON %s",
                rows,
                partitions,
                String.join(
                    " AND ",
                    Lists.map(partitionBy, i -> "r.c" + i + " IS NOT DISTINCT FROM p.c" + i))),
            bins);
    database.execute("DROP TABLE " + rows);
    return files;
  }

  /** A file for each value of the query's column {@code bin}, which is a place in {@code bins}. */
  List<StoredFile> write(String query, List<Map<String, Literal>> bins) {
    if (bins.size() <= 1) {
      return bins.isEmpty()
          ? List.of()
          : put(copy.run(query, "", database.newFile(), ""), file -> bins.get(0));
    }
    // The folders are named by numbers, so that no value of a row reaches a path.
    String bin = "bin_" + UUID.randomUUID().toString().replace("-", "");
    return put(
        copy.run(
            bins.size() > MOST_OPEN ? "FROM (" + query + ") ORDER BY bin" : query,
            ", bin AS " + bin,
            database.newFile(),
            ", PARTITION_BY (" + bin + ")"),
        file -> {
          String folder = file.getName(file.getNameCount() - 2).toString();
          return bins.get(Integer.parseInt(folder.substring(bin.length() + 1)));
        });
  }

  private Map<String, Literal> partition(List<Optional<String>> cells) {
    Map<String, Literal> partition = new LinkedHashMap<>();
    for (int i = 0; i < partitionBy.size(); i++) {
      Field field = fields.get(partitionBy.get(i));
      partition.put(
          field.name(),
          cells.get(i).map(text -> value(field, text)).orElse(Literal.nullOf(field.type())));
    }
    return partition;
  }

  private Literal value(Field field, String text) {
    return FileBounds.parse(field.type(), text)
        .orElseThrow(
            () ->
                new RunException(
                    RunException.Kind.DATA_REFUSED,
                    String.format(
                        "%s is partitioned by %s, whose value %s is outside the years 1 to 9999",
                        store.label(), field.name(), text)));
  }

  private List<StoredFile> put(
      List<ParquetCopy.Written> files, Function<Path, Map<String, Literal>> partitionOf) {
    return Lists.map(
        Lists.filter(files, file -> file.rows > 0),
        file -> {
          Map<String, Literal> partition = partitionOf.apply(file.path);
          Map<String, Bounds> bounds = file.bounds;
          return new StoredFile(
              store.put(file.path, partition),
              file.bytes,
              OptionalLong.of(file.rows),
              partition,
              () -> bounds,
              List.of());
        });
  }
}
