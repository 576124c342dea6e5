package dev.surety.duckdb.source;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Breach;
import dev.surety.core.engine.Loaded;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.result.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Gathers, over all the parts of a source, the values that break a declared type or NOT NULL. */
final class Misfits {
  /** Each sample costs a scan, and past so many a person learns nothing more. */
  private static final int MOST_SAMPLED = 8;

  private final Table table;
  private final TempDatabase database;
  private final List<Tally> tallies = new ArrayList<>();
  private int sampled;

  Misfits(Source source, TempDatabase database) {
    this.table = source.table();
    this.database = database;
    Map<Column, String> notNull = new HashMap<>();
    for (Clause clause : source.requires()) {
      Loaded.declaredNotNull(clause).ifPresent(column -> notNull.put(column, clause.text()));
    }
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      tallies.add(new Tally(i, Breach.Role.TYPE, column + " " + column.type()));
      String clause = notNull.get(column);
      if (clause != null) {
        tallies.add(new Tally(i, Breach.Role.REQUIRES, clause));
      }
    }
  }

  /** The indexes of the columns that are declared NOT NULL. */
  Set<Integer> notNull() {
    return new TreeSet<>(
        Lists.map(Lists.filter(tallies, tally -> !tally.isOfType()), tally -> tally.column));
  }

  /** Adds the misfits among located rows. {@code where} is what a place follows: "a.csv, line". */
  void collect(String where, Converted rows) {
    String counting =
        Part.list(
            tallies.size(), i -> "count(CASE WHEN " + tallies.get(i).test(rows) + " THEN 1 END)");
    Iterator<Long> counts = database.counts("SELECT " + counting + rows.from()).iterator();
    tallies.forEach(tally -> tally.add(counts.next(), where, rows));
  }

  boolean breakTypes() {
    return tallies.stream().anyMatch(tally -> tally.isOfType() && tally.count > 0);
  }

  /** Rows are shown as they came, since they may not have the declared types. */
  static List<Column> asText(List<Column> columns) {
    return Lists.map(columns, column -> new Column(column.name(), Type.VARCHAR));
  }

  List<Breach> breaches() {
    List<Column> asText = asText(table.columns());
    return Lists.map(
        Lists.filter(tallies, tally -> tally.count > 0),
        tally ->
            new Breach(
                table,
                tally.clause,
                tally.role,
                tally.count,
                new Rows(asText, tally.sample),
                tally.details));
  }

  /** The misfits of one kind in one column. */
  private final class Tally {
    final int column;
    final Breach.Role role;
    final String clause;
    final List<List<Optional<String>>> sample = new ArrayList<>();
    final List<String> details = new ArrayList<>();
    long count;

    Tally(int column, Breach.Role role, String clause) {
      this.column = column;
      this.role = role;
      this.clause = clause;
    }

    boolean isOfType() {
      return role == Breach.Role.TYPE;
    }

    String test(Converted rows) {
      return isOfType() ? "NOT " + rows.fits(column) : "r" + column + " IS NULL";
    }

    void add(long found, String where, Converted rows) {
      boolean wanted = found > 0 && (count == 0 ? sampled++ < MOST_SAMPLED : !sample.isEmpty());
      count += found;
      if (!wanted || sample.size() == Breach.SHOWN) {
        return;
      }
      int width = table.columns().size();
      String first =
          String.format(
              "SELECT %s, place%sWHERE %s ORDER BY place LIMIT %s",
              Part.list(width, i -> "r" + i),
              rows.from(),
              test(rows),
              Breach.SHOWN - sample.size());
      for (List<Optional<String>> row : database.query(first)) {
        String what =
            row.get(column)
                .map(raw -> Conversion.show(raw) + ", which " + rows.conversion(column).cause(raw))
                .orElse("NULL, but is declared NOT NULL");
        sample.add(row.subList(0, width));
        details.add(
            String.format(
                "%s %s: %s is %s",
                where, row.get(width).orElseThrow(), table.columns().get(column), what));
      }
    }
  }
}
