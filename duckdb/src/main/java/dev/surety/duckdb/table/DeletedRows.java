package dev.surety.duckdb.table;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.store.DeleteFile;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the rows that delete files take out. */
final class DeletedRows {
  private static final List<Field> POSITION =
      List.of(
          new Field("file_path", Type.VARCHAR, true, OptionalInt.empty()),
          new Field("pos", Type.BIGINT, true, OptionalInt.empty()));

  private final FileScan scan;
  private final Map<String, StoredFile> deleteFiles = new HashMap<>();

  DeletedRows(FileScan scan) {
    this.scan = scan;
  }

  /** A query of the {@code file} and {@code pos} of each deleted row, perhaps more than once. */
  String positions(List<StoredFile> files, Function<StoredFile, List<DeleteFile>> deletes) {
    Map<List<?>, Map<StoredFile, List<DeleteFile>>> byColumns = new LinkedHashMap<>();
    for (StoredFile file : files) {
      for (DeleteFile delete : deletes.apply(file)) {
        byColumns
            .computeIfAbsent(
                Lists.map(delete.equalOn(), field -> List.of(field.name(), field.id())),
                columns -> new LinkedHashMap<>())
            .computeIfAbsent(file, unused -> new ArrayList<>())
            .add(delete);
      }
    }
    return byColumns.isEmpty()
        ? "SELECT 0 AS file, CAST(0 AS BIGINT) AS pos WHERE false"
        : Sql.unionAll(Lists.map(byColumns.values(), this::positions));
  }

  /** Of delete files that all find rows in one way. Each counts only for the files that list it. */
  private String positions(Map<StoredFile, List<DeleteFile>> deletes) {
    List<StoredFile> files = List.copyOf(deletes.keySet());
    List<DeleteFile> listed = Lists.flatMap(deletes.values(), each -> each);
    List<StoredFile> distinct = List.copyOf(new LinkedHashSet<>(Lists.map(listed, this::asFile)));
    List<Field> equalOn = listed.get(0).equalOn();
    String applies =
        String.format(
            "SELECT unnest([%s]) AS file, unnest([%s]) AS location,"
                + " unnest(CAST('%s' AS INTEGER[][])) AS deletes",
            Sql.list(files, file -> Integer.toString(scan.number(file))),
            Sql.list(files, file -> Sql.text(file.location())),
            Lists.map(
                deletes.values(), each -> Lists.map(each, delete -> scan.number(asFile(delete)))));
    String pairs = "SELECT file, location, unnest(deletes) AS by_file FROM (" + applies + ")";
    if (equalOn.isEmpty()) {
      return String.format(
          "SELECT p.file, d.c1 AS pos FROM (%s) d JOIN (%s) p"
              + " ON d.file = p.by_file AND d.c0 = p.location",
          scan.all(distinct, POSITION), pairs);
    }
    // OFFSET keeps the optimizer from first pairing each deleting row with each file.
    return String.format(
        "SELECT file, pos FROM (SELECT r.file, r.pos, d.file AS by_file FROM (%s) r JOIN (%s) d"
            + " ON %s OFFSET 0) SEMI JOIN (%s) USING (file, by_file)",
        scan.all(files, equalOn),
        scan.all(distinct, equalOn),
        IntStream.range(0, equalOn.size())
            .mapToObj(i -> "r.c" + i + " IS NOT DISTINCT FROM d.c" + i)
            .collect(Collectors.joining(" AND ")),
        pairs);
  }

  private StoredFile asFile(DeleteFile delete) {
    return deleteFiles.computeIfAbsent(
        delete.location(),
        location ->
            new StoredFile(location, 0, OptionalLong.empty(), Map.of(), Map::of, List.of()));
  }
}
