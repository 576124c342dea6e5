package dev.surety.benchmarks.refresh;

import dev.surety.benchmarks.spark.SparkPeer;
import java.util.Locale;

/** The results that are kept, each with the MERGE that a careful engineer would write for Spark. */
enum Model {
  AGGREGATE(
      "SELECT customer, count(*) AS n, sum(amount) AS total FROM orders GROUP BY customer",
      "customer % 97 + n * total",
      "(SELECT customer, sum(sign) AS n, sum(sign * amount) AS total FROM signed GROUP BY customer) c"
          + " ON s.customer = c.customer WHEN MATCHED AND s.n + c.n = 0 THEN DELETE"
          + " WHEN MATCHED THEN UPDATE SET n = s.n + c.n, total = s.total + c.total"
          + " WHEN NOT MATCHED THEN INSERT *"),
  JOIN(
      "SELECT o.id, o.customer, o.amount, c.region FROM orders o JOIN customers c ON o.customer = c.id",
      "id % 97 + amount * length(region)",
      "(SELECT f.id, f.customer, f.amount, u.region, f.sign FROM signed f JOIN customers u ON f.customer = u.id"
          + " WHERE f._change_type <> 'update_preimage') c ON s.id = c.id AND s.id >= FIRST_ID"
          + " WHEN MATCHED AND c.sign < 0 THEN DELETE WHEN MATCHED THEN UPDATE SET amount = c.amount"
          + " WHEN NOT MATCHED AND c.sign > 0 THEN INSERT (id, customer, amount, region)"
          + " VALUES (c.id, c.customer, c.amount, c.region)"),
  WINDOW(
      "SELECT id, customer, amount, lag(amount) OVER (PARTITION BY customer ORDER BY id) AS previous FROM orders",
      "id % 97 + amount * coalesce(previous, 7)",
      "(SELECT *, false AS gone FROM (SELECT id, customer, amount,"
          + " lag(amount) OVER (PARTITION BY customer ORDER BY id) AS previous"
          + " FROM orders WHERE customer IN (SELECT customer FROM feed)) WHERE id >= FIRST_ID"
          + " UNION ALL SELECT id, customer, amount, NULL, true FROM feed WHERE _change_type = 'delete') c"
          + " ON s.id = c.id AND s.id >= FIRST_ID WHEN MATCHED AND c.gone THEN DELETE"
          + " WHEN MATCHED THEN UPDATE SET amount = c.amount, previous = c.previous"
          + " WHEN NOT MATCHED AND NOT c.gone THEN INSERT (id, customer, amount, previous)"
          + " VALUES (c.id, c.customer, c.amount, c.previous)");

  final String sql;
  private final String summed;
  private final String merge;

  Model(String sql, String summed, String merge) {
    this.sql = sql;
    this.summed = summed;
    this.merge = merge;
  }

  /** A query of one text that two results have alike only if they are almost surely the same. */
  String checksum(String table) {
    return "SELECT concat(count(*), ' ', sum(CAST(" + summed + " AS BIGINT))) FROM " + table;
  }

  /** Spark's refresh of its own sink from the view {@code feed}. */
  void merge(SparkPeer spark, String sink) {
    String first = merge.contains("FIRST_ID") ? spark.sql("SELECT min(id) FROM feed").get(0) : "";
    spark.sql(
        "MERGE INTO "
            + sink
            + " s USING "
            + merge
                .replace("FIRST_ID", first)
                .replace(
                    "FROM signed",
                    "FROM (SELECT *, if(_change_type IN ('insert', 'update_postimage'), 1, -1) AS sign FROM feed)"));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
