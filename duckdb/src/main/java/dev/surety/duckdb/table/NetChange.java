package dev.surety.duckdb.table;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.store.DeleteFile;
import dev.surety.core.store.Field;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.duckdb.version.Difference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The rows that a change of files really inserts and deletes. */
final class NetChange {
  private static final Field CHANGE_TYPE =
      new Field("_change_type", Type.VARCHAR, true, OptionalInt.empty());

  private final FileScan scan;
  private final List<Field> fields;
  private final List<StoredFile> added = new ArrayList<>();
  private final List<StoredFile> removed = new ArrayList<>();
  private final List<StoredFile> feed;

  /** Files that stay, each with the deletes that it had before. */
  private final Map<StoredFile, List<DeleteFile>> staying = new LinkedHashMap<>();

  NetChange(FileChanges changes, List<Field> fields, FileScan scan) {
    this.scan = scan;
    this.fields = fields;
    this.feed = changes.feed();
    Map<List<?>, Deque<StoredFile>> gone = new LinkedHashMap<>();
    for (StoredFile file : changes.removed()) {
      gone.computeIfAbsent(identity(file), unused -> new ArrayDeque<>()).add(file);
    }
    for (StoredFile file : changes.added()) {
      StoredFile before = gone.getOrDefault(identity(file), new ArrayDeque<>()).poll();
      if (before == null) {
        added.add(file);
      } else if (!deletes(before).equals(deletes(file))) {
        staying.put(copy(file), before.deletes());
      }
    }
    gone.values().forEach(removed::addAll);
  }

  private static List<?> identity(StoredFile file) {
    return List.of(file.location(), file.partition());
  }

  private static Set<String> deletes(StoredFile file) {
    return Set.copyOf(Lists.map(file.deletes(), DeleteFile::location));
  }

  /** A scan tells files apart by identity, and one file may stay in several steps. */
  private static StoredFile copy(StoredFile file) {
    return new StoredFile(
        file.location(), file.bytes(), file.rows(), file.partition(), Map::of, file.deletes());
  }

  Difference compute(Presentation presentation) {
    String flips = staying.isEmpty() ? null : flips();
    Optional<String> misfit =
        scan.misfit(Lists.concat(added, removed, feed, staying.keySet()), fields);
    if (misfit.isPresent()) {
      return Difference.unknown(misfit.get());
    }
    SignedRows rows = new SignedRows(fields);
    add(rows, true, added, Lists.concat(removed, feed, staying.keySet()));
    add(rows, false, removed, Lists.concat(added, feed, staying.keySet()));
    if (!feed.isEmpty()) {
      String sign =
          String.format(
              "CASE WHEN c%s IN ('insert', 'update_postimage') THEN 1"
                  + " WHEN c%1$s IN ('delete', 'update_preimage') THEN -1"
                  + " ELSE error('its change feed has a row of no known _change_type') END",
              fields.size());
      rows.add(sign, scan.all(feed, Lists.concat(fields, List.of(CHANGE_TYPE))));
    }
    if (!staying.isEmpty()) {
      rows.add(
          "flip",
          String.format(
              "FROM (%s) JOIN %s USING (file, pos)",
              scan.all(List.copyOf(staying.keySet()), fields), flips));
    }
    return rows.net(presentation, Lists.concat(added, feed, staying.keySet()), scan.database);
  }

  /** Only the files whose bounds meet those of the {@code opposite} ones need to be netted. */
  private void add(
      SignedRows rows, boolean inserted, List<StoredFile> files, List<StoredFile> opposite) {
    List<StoredFile> meeting = opposite.isEmpty() ? List.of() : files;
    for (Field field : fields) {
      if (!meeting.isEmpty()) {
        meeting = FileBounds.within(meeting, field, FileBounds.of(opposite, field));
      }
    }
    if (!meeting.isEmpty()) {
      rows.add(inserted ? "1" : "-1", scan.live(meeting, fields));
    }
    Set<StoredFile> netted = Set.copyOf(meeting);
    List<StoredFile> apart = Lists.filter(files, file -> !netted.contains(file));
    if (!apart.isEmpty()) {
      rows.addApart(inserted, scan.live(apart, fields));
    }
  }

  /**
   * The places of the rows that were deleted only before, or only after. A delete file may apply to
   * every file of the table, so those that have no such row are dropped from {@link #staying}.
   */
  private String flips() {
    List<StoredFile> files = List.copyOf(staying.keySet());
    DeletedRows deleted = new DeletedRows(scan);
    String flips =
        Sql.keep(
            String.format(
                "SELECT file, pos, max(side) AS flip FROM (SELECT *, 1 AS side FROM (%s) UNION ALL"
                    + " SELECT *, -1 FROM (%s)) GROUP BY file, pos HAVING min(side) = max(side)",
                deleted.positions(files, file -> staying.getOrDefault(file, List.of())),
                deleted.positions(files, StoredFile::deletes)),
            scan.database);
    Set<Integer> touched = scan.rowsByFile(flips).keySet();
    staying.keySet().removeIf(file -> !touched.contains(scan.number(file)));
    return flips;
  }
}
