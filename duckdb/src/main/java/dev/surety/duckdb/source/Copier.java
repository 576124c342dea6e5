package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Copies the parts of one source into a table, and checks every declared type and NOT NULL. */
final class Copier {
  private final TempDatabase database;
  private final List<Column> columns;
  private final List<Column> kept;
  private final Map<Column, Integer> indexes = new HashMap<>();
  private final Misfits misfits;
  private final String table;

  Copier(Source source, List<Column> kept, TempDatabase database) {
    this.database = database;
    this.columns = source.table().columns();
    this.kept = kept;
    this.misfits = new Misfits(source, database);
    this.table = database.newName();
    columns.forEach(column -> indexes.put(column, indexes.size()));
    database.execute(
        "CREATE TABLE "
            + table
            + " ("
            + join(kept, column -> value(column) + " " + column.type())
            + ")");
  }

  /** Whether some column is declared NOT NULL. */
  boolean hasNotNull() {
    return !misfits.notNull().isEmpty();
  }

  /** Copies alike parts in one scan, if all is well with them. If not, copies nothing. */
  boolean tryQuickly(List<Part> parts) {
    Part first = parts.get(0);
    String paths = "[" + String.join(", ", Lists.map(parts, part -> part.file().sql())) + "]";
    try {
      boolean trusted = parts.stream().allMatch(Part::trustsQuick);
      if (trusted) {
        insert(new Converted(first.quick(paths), first.conversions()), misfits.notNull());
      }
      return trusted;
    } catch (DuckDbFailure e) {
      // Whatever is really wrong shows again, with its place, when the parts are copied with care.
      return false;
    }
  }

  /** Copies a part, noting each value that does not fit. */
  void copyCarefully(Part part) {
    Converted rows = new Converted(part.located(), part.conversions());
    for (int i = 0; i < columns.size(); i++) {
      rows = rows.settle(i, database);
    }
    copyNoting(part.file().label() + ", " + part.unit(), rows);
  }

  /** Copies located rows that are in no file. */
  void copy(String label, Converted rows) {
    try {
      insert(rows, misfits.notNull());
    } catch (DuckDbFailure e) {
      for (int i = 0; e.is("Conversion") && i < columns.size(); i++) {
        Column column = columns.get(i);
        rows.firstRaising(i, database)
            .ifPresent(
                row -> {
                  throw new RunException(
                      RunException.Kind.DATA_REFUSED,
                      String.format(
                          "%s, row %s: %s is not a value of type %s: %s",
                          label, row, column, column.type(), e.getMessage()),
                      e);
                });
      }
      copyNoting(label + ", row", rows);
    }
  }

  private void copyNoting(String where, Converted rows) {
    misfits.collect(where, rows);
    if (!misfits.breakTypes()) {
      insert(rows, Set.of());
    }
  }

  /** Makes the copy visible as {@code target}, unless a value did not fit its type. */
  Loaded finish(String target) {
    if (misfits.breakTypes()) {
      throw new RunException(misfits.breaches());
    }
    Set<Column> stored = new HashSet<>(kept);
    String all =
        join(
            columns,
            column ->
                (stored.contains(column)
                        ? value(column)
                        : "CAST(NULL AS " + Conversion.castable(column.type()) + ")")
                    + " AS "
                    + Names.quote(column.name()));
    database.execute("CREATE VIEW " + target + " AS SELECT " + all + " FROM " + table);
    return new Loaded(kept, misfits.breaches());
  }

  private void insert(Converted rows, Set<Integer> notNull) {
    List<String> tests = new ArrayList<>();
    notNull.forEach(i -> tests.add("r" + i + " IS NOT NULL"));
    IntStream.range(0, columns.size()).forEach(i -> tests.add(rows.fits(i)));
    database.execute(
        String.format(
            "INSERT INTO %s SELECT %s%sWHERE CASE WHEN %s THEN true"
                + " ELSE error('a value does not fit its column') END",
            table, join(kept, this::value), rows.from(), String.join(" AND ", tests)));
  }

  private String value(Column column) {
    return "v" + indexes.get(column);
  }

  private static String join(List<Column> columns, Function<Column, String> item) {
    return String.join(", ", Lists.map(columns, item));
  }
}
