package dev.surety.duckdb.table;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.duckdb.version.Difference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/** Where the rows that a change deletes stand in a table's files. */
final class Deletion {
  private final FileScan scan;
  private final List<Field> fields;
  private final List<StoredFile> files;
  private final Map<Integer, Long> counts;
  @Nullable private final String positions;

  private Deletion(
      FileScan scan, List<Field> fields, List<StoredFile> searched, @Nullable String positions) {
    this.scan = scan;
    this.fields = fields;
    this.positions = positions;
    this.counts = positions == null ? Map.of() : scan.rowsByFile(positions);
    this.files = Lists.filter(searched, file -> counts.containsKey(scan.number(file)));
  }

  static Deletion none(List<Field> fields, FileScan scan) {
    return new Deletion(scan, fields, List.of(), null);
  }

  /** Empty if a deleted row is not there. The arguments are those of {@link Contents#change}. */
  static Optional<Deletion> find(
      @Nullable String deleted,
      List<Column> key,
      Layout layout,
      List<StoredFile> files,
      FileScan scan) {
    List<Field> fields = layout.fields();
    if (deleted == null) {
      return Optional.of(none(fields, scan));
    }
    List<Integer> compared =
        Lists.map(key.isEmpty() ? layout.columns() : key, column -> layout.indexOf(column.name()));
    String wanted =
        Sql.keep(
            String.format(
                "SELECT %s FROM (%s)", Sql.list(compared, i -> "c" + i), layout.encode(deleted)),
            scan.database);
    Iterator<Optional<String>> summary =
        scan.database.query(summary(wanted, compared, fields)).get(0).iterator();
    long count = Long.parseLong(summary.next().orElseThrow());
    if (count == 0) {
      return Optional.of(none(fields, scan));
    }
    List<StoredFile> candidates = files;
    List<String> matches = new ArrayList<>();
    for (int i : compared) {
      Type type = fields.get(i).type();
      Bounds bounds =
          new Bounds(
              summary.next().flatMap(low -> FileBounds.parse(type, low)).orElse(null),
              summary.next().flatMap(high -> FileBounds.parse(type, high)).orElse(null),
              Long.parseLong(summary.next().orElseThrow()) < count);
      candidates = FileBounds.within(candidates, fields.get(i), bounds);
      // Only on = does DuckDB pass over the row groups that cannot match.
      String same = bounds.mayBeNull() || type.isNested() ? " IS NOT DISTINCT FROM " : " = ";
      List<String> left = Sql.identity("r.c" + i, type);
      List<String> right = Sql.identity("d.c" + i, type);
      matches.addAll(
          Lists.zip(key.isEmpty() ? left : left.subList(0, 1), right, (a, b) -> a + same + b));
    }
    String rows = scan.live(candidates, fields);
    String on = String.join(" AND ", matches);
    String found =
        key.isEmpty()
            ? oneForEach(rows, wanted, on, fields)
            : String.format("SELECT file, pos FROM (%s) r SEMI JOIN %s d ON %s", rows, wanted, on);
    return Optional.of(new Deletion(scan, fields, candidates, Sql.keep(found, scan.database)))
        .filter(deletion -> deletion.counts.values().stream().mapToLong(n -> n).sum() == count);
  }

  /** The count of rows, then each column's least value, greatest value and count of values. */
  private static String summary(String rows, List<Integer> columns, List<Field> fields) {
    Function<Integer, String> ofColumn =
        i -> {
          Type type = fields.get(i).type();
          Type shown = type.is(Type.Kind.TIMESTAMPTZ) ? Type.TIMESTAMP : type;
          return type.is(Type.Kind.OTHER)
              ? "NULL, NULL, count(c" + i + ")"
              : String.format(
                  "%s, %s, count(c%s)",
                  Recast.of("min(c" + i + ")", type, shown),
                  Recast.of("max(c" + i + ")", type, shown),
                  i);
        };
    return "SELECT count(*), " + Sql.list(columns, ofColumn) + " FROM " + rows;
  }

  /** Of identical rows, as many as are deleted, from as few files as their order gives. */
  private static String oneForEach(String rows, String wanted, String on, List<Field> fields) {
    return String.format(
        "SELECT file, pos FROM (%s) r JOIN (SELECT %s, count(*) AS n, min(rowid) AS id FROM %s"
            + " GROUP BY %s) d ON %s QUALIFY row_number() OVER (PARTITION BY id ORDER BY file) <= n",
        rows, Sql.cells(fields.size()), wanted, Sql.identity(fields), on);
  }

  /** The files that lose a row. */
  List<StoredFile> files() {
    return files;
  }

  /** At most how many rows a file keeps. One of unknown length counts as full. */
  long kept(StoredFile file) {
    return file.rows().isEmpty()
        ? FileWriter.FULL
        : file.rows().getAsLong() - counts.getOrDefault(scan.number(file), 0L);
  }

  /** The net change, if the rows of the table {@code inserted} come as these go. */
  Difference difference(@Nullable String inserted, Layout layout) {
    SignedRows rows = new SignedRows(fields);
    if (inserted != null) {
      rows.add("1", "FROM " + inserted);
    }
    if (positions != null) {
      rows.add(
          "-1",
          String.format(
              "FROM (%s) SEMI JOIN %s USING (file, pos)", scan.all(files, fields), positions));
    }
    return rows.net(layout, List.of(), scan.database);
  }

  /** A query of the rows that stay in these files, as {@link FileScan#live}. */
  String survivors(List<StoredFile> of) {
    String rows = scan.live(of, fields);
    return positions == null
        ? rows
        : String.format("FROM (%s) ANTI JOIN %s USING (file, pos)", rows, positions);
  }
}
