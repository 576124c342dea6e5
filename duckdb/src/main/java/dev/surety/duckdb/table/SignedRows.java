package dev.surety.duckdb.table;

import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Difference;
import java.util.ArrayList;
import java.util.List;

/** Rows that each count as inserted or deleted, and may cancel out. */
final class SignedRows {
  private final List<Field> fields;
  private final List<String> parts = new ArrayList<>();
  private final List<String> inserted = new ArrayList<>();
  private final List<String> deleted = new ArrayList<>();

  SignedRows(List<Field> fields) {
    this.fields = fields;
  }

  /** Adds the rows of a query, of which {@code sign} gives 1 or -1. */
  SignedRows add(String sign, String query) {
    // A sum of doubles is exact this far, and quicker than one of integers, which has 128 bits.
    parts.add(
        String.format("SELECT %s, CAST(%s AS DOUBLE) AS sign FROM (%s)", cells(), sign, query));
    return this;
  }

  /** Adds rows that are known to cancel none. */
  void addApart(boolean areInserted, String query) {
    (areInserted ? inserted : deleted).add("SELECT " + cells() + " FROM (" + query + ")");
  }

  /**
   * @param files hold every inserted row
   */
  Difference net(Presentation presentation, List<StoredFile> files, TempDatabase database) {
    List<String> plus = new ArrayList<>(inserted);
    List<String> minus = new ArrayList<>(deleted);
    if (!parts.isEmpty()) {
      String net =
          Sql.keep(
              String.format(
                  "SELECT %s, CAST(sum(sign) AS BIGINT) AS n FROM (%s) GROUP BY %s HAVING sum(sign) <> 0",
                  cells(), Sql.unionAll(parts), Sql.identity(fields)),
              database);
      List<Long> most =
          database.counts("SELECT coalesce(max(n), 0), coalesce(max(-n), 0) FROM " + net);
      plus.addAll(repeated(net, "n", most.get(0)));
      minus.addAll(repeated(net, "-n", most.get(1)));
    }
    return Difference.of(
        plus.isEmpty() ? null : presentation.checked(Sql.unionAll(plus), files),
        minus.isEmpty() ? null : presentation.trusted(Sql.unionAll(minus)));
  }

  private List<String> repeated(String net, String times, long most) {
    String copies = most > 1 ? ", unnest(range(" + times + "))" : "";
    String query = "SELECT %s FROM (SELECT *%s FROM %s WHERE %s > 0)";
    return most <= 0 ? List.of() : List.of(String.format(query, cells(), copies, net, times));
  }

  private String cells() {
    return Sql.cells(fields.size());
  }
}
