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
    Optional<String> misfit =
        scan.misfit(Lists.concat(added, removed, feed, staying.keySet()), fields);
    if (misfit.isPresent()) {
      return Difference.unknown(misfit.get());
    }
    if (feed.isEmpty() && staying.isEmpty() && (added.isEmpty() || removed.isEmpty())) {
      return Difference.of(
          added.isEmpty() ? null : presentation.checked(scan.live(added, fields), added),
          removed.isEmpty() ? null : presentation.trusted(scan.live(removed, fields)));
    }
    String net = Sql.keep(netted(), scan.database);
    List<Long> most =
        scan.database.counts("SELECT coalesce(max(n), 0), coalesce(max(-n), 0) FROM " + net);
    return Difference.of(
        most.get(0) <= 0 ? null : presentation.checked(repeated(net, "n", most.get(0)), null),
        most.get(1) <= 0 ? null : presentation.trusted(repeated(net, "-n", most.get(1))));
  }

  private static String repeated(String net, String times, long most) {
    return String.format(
        "SELECT *%s FROM %s WHERE %s > 0",
        most > 1 ? ", unnest(range(" + times + "))" : "", net, times);
  }

  /** Each row whose count changes, and as {@code n} by how much. */
  private String netted() {
    return String.format(
        "SELECT %s, CAST(sum(sign) AS BIGINT) AS n FROM (%s) GROUP BY %s HAVING sum(sign) <> 0",
        Sql.cells(fields.size()), Sql.unionAll(signedRows()), Sql.identity(fields));
  }

  private List<String> signedRows() {
    List<String> parts = new ArrayList<>();
    if (!added.isEmpty()) {
      parts.add(signed("1", scan.live(added, fields)));
    }
    if (!removed.isEmpty()) {
      parts.add(signed("-1", scan.live(removed, fields)));
    }
    if (!feed.isEmpty()) {
      String sign =
          String.format(
              "CASE WHEN c%s IN ('insert', 'update_postimage') THEN 1"
                  + " WHEN c%1$s IN ('delete', 'update_preimage') THEN -1"
                  + " ELSE error('its change feed has a row of no known _change_type') END",
              fields.size());
      parts.add(signed(sign, scan.all(feed, Lists.concat(fields, List.of(CHANGE_TYPE)))));
    }
    if (!staying.isEmpty()) {
      parts.add(signed("flip", flipped()));
    }
    return parts;
  }

  /** The rows of staying files that were deleted only before, or only after. */
  private String flipped() {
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
    return String.format(
        "FROM (%s) JOIN %s USING (file, pos)",
        scan.all(Lists.filter(files, file -> touched.contains(scan.number(file))), fields), flips);
  }

  private String signed(String sign, String rows) {
    return String.format("SELECT %s, %s AS sign FROM (%s)", Sql.cells(fields.size()), sign, rows);
  }
}
