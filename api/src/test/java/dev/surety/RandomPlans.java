package dev.surety;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Random queries that cannot raise. Each but a last one gives the columns k, v, d, s and t. */
final class RandomPlans {
  static final Schema COLUMNS =
      Schema.of("k INTEGER", "v BIGINT", "d DOUBLE", "s VARCHAR", "t TIMESTAMPTZ");

  private static final List<String> CONDITIONS =
      List.of(
          "v > 0",
          "k IS NULL OR v < 2",
          "d > 0",
          "s <> 'a'",
          "NOT isnan(d)",
          "k IN (SELECT k FROM b)",
          "k NOT IN (SELECT k FROM b WHERE v = 1)",
          "v > (SELECT min(v) FROM b)",
          "EXISTS (SELECT 1 FROM b WHERE b.k = x.k AND b.v <> x.v)",
          "NOT EXISTS (SELECT 1 FROM b WHERE b.s = x.s)",
          "t < now()");

  private static final List<String> MATCHES =
      List.of(
          "x.k = y.k",
          "x.k = y.k AND x.v <= y.v",
          "x.k IS NOT DISTINCT FROM y.k",
          "x.k = y.v",
          "x.d = y.d",
          "x.s = y.s AND x.k = y.k",
          "upper(x.s) = upper(y.s)",
          "x.t = y.t",
          "x.v < y.v AND x.k > y.k");

  private static final List<String> KEYS = List.of("k", "s", "k, s", "d", "t", "v % 2");

  private final Random random;

  RandomPlans(Random random) {
    this.random = random;
  }

  /** A query of any columns, over tables that have the usual ones. */
  String last(List<String> tables) {
    String from = " FROM (" + query(tables, random.nextInt(3)) + ") x";
    String key = pick(KEYS);
    String table = pick(tables);
    return pick(
        List.of(
            // These two leave columns of a table unread, its key perhaps among them.
            "SELECT n, count(*) AS c FROM (SELECT v, count(*) AS n FROM "
                + table
                + " GROUP BY v) GROUP BY n",
            "SELECT x.v, y.v AS w FROM b x LEFT JOIN " + table + " y ON x.v <= y.v",
            "SELECT *" + from,
            "SELECT s, v" + from,
            "SELECT " + key + ", count(*) AS n, sum(v) AS total" + from + " GROUP BY ALL",
            "SELECT " + key + ", sum(v) AS total, min(s) AS low" + from + " GROUP BY ALL",
            "SELECT k, sum(CASE WHEN d BETWEEN -9 AND 9 THEN d END) AS total"
                + from
                + " GROUP BY k",
            "SELECT count(d) AS n, max(t) AS latest" + from,
            "SELECT k, s, count(*) AS n" + from + " GROUP BY ROLLUP (k, s)"));
  }

  String query(List<String> tables, int depth) {
    if (depth == 0) {
      return "SELECT * FROM " + pick(tables);
    }
    String left = "(" + query(tables, depth - 1) + ")";
    String right = "(" + query(tables, random.nextInt(depth)) + ")";
    String x = " FROM " + left + " x";
    String pair = "SELECT coalesce(x.k, y.k) AS k, y.v, x.d, y.s, x.t" + x;
    String over = " OVER (PARTITION BY " + pick(KEYS) + " ORDER BY v, s, k, t";
    return pick(
        List.of(
            "SELECT *" + x + " WHERE " + pick(CONDITIONS),
            "SELECT (v % 3)::INTEGER AS k, k::BIGINT AS v, -d AS d, upper(s) AS s, t" + x,
            "SELECT k, unnest([v, 1]) AS v, d, s, t" + x,
            pair + " JOIN " + right + " y ON " + pick(MATCHES),
            pair + " LEFT JOIN " + right + " y ON " + pick(MATCHES),
            pair + " FULL JOIN " + right + " y ON " + pick(MATCHES),
            pair + ", " + right + " y WHERE " + pick(MATCHES),
            pair + " CROSS JOIN (SELECT * FROM " + right + " WHERE v = 1) y",
            "SELECT *"
                + x
                + pick(List.of(" SEMI", " ANTI"))
                + " JOIN "
                + right
                + " y ON "
                + pick(MATCHES),
            "SELECT k, count(*) AS v, max(d) AS d, min(s) AS s, max(t) AS t" + x + " GROUP BY k",
            "SELECT k, (sum(v) % 5)::BIGINT AS v, d, s, min(t) AS t" + x + " GROUP BY ALL",
            "SELECT DISTINCT *" + x,
            "SELECT k, rank()" + over + ") AS v, d, s, t" + x,
            "SELECT k, v, d, max(s)" + over + ") AS s, t" + x,
            "SELECT *" + x + " QUALIFY row_number()" + over + ", d) <= 2",
            "SELECT *" + x + " ORDER BY ALL LIMIT 4",
            left + pick(List.of(" UNION ALL ", " UNION ", " EXCEPT ALL ", " INTERSECT ")) + right,
            "WITH c AS "
                + left
                + " SELECT x.k, y.v, y.d, x.s, y.t FROM c x JOIN c y ON "
                + pick(MATCHES)));
  }

  /** A row with few distinct values, so that keys repeat and so do whole rows. */
  List<Object> row() {
    return Arrays.asList(
        pick(Arrays.asList(null, 0, 1, 2)),
        pick(Arrays.asList(null, -1L, 0L, 1L, 2L)),
        pick(Arrays.asList(null, 0.0, -0.0, 0.5, Double.NaN, Double.NEGATIVE_INFINITY)),
        pick(Arrays.asList(null, "a", "A", "")),
        pick(Arrays.asList(null, "2022-01-02 00:00:00+00", "2022-01-05 00:00:00+00")));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
