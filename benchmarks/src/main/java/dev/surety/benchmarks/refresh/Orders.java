package dev.surety.benchmarks.refresh;

import dev.surety.benchmarks.spark.SparkPeer;
import java.nio.file.Path;

/**
 * The sources of the benchmark, which Spark writes: orders, ten for each of a million customers.
 */
final class Orders {
  static final long CUSTOMERS = 1_000_000;
  private static final long ROWS_PER_FILE = 250_000;
  private static final int CHANGED = 10_000;

  final Format format;
  final SparkPeer spark;
  private final Path folder;
  private long nextId;
  private long version;

  /** Where the updates and deletes of a change lie. */
  enum Spread {
    /** There are none. */
    APPEND,
    NEWEST_TENTH,
    ALL_KEYS
  }

  Orders(Format format, SparkPeer spark, Path folder, long rows) {
    this.format = format;
    this.spark = spark;
    this.folder = folder;
    this.nextId = rows;
    create("orders", generated(0, rows, Math.max(1, rows / ROWS_PER_FILE)), true);
    create(
        "customers",
        "SELECT id, concat('region ', id % 25) AS region FROM range(0, " + CUSTOMERS + ", 1, 4)",
        false);
  }

  private static String generated(long from, long to, long files) {
    return String.format(
        "SELECT id, pmod(xxhash64(id), %d) AS customer, CAST(pmod(xxhash64(id, 1), 10000) AS INT) AS amount,"
            + " date_add(DATE '2020-01-01', CAST(id / 100000 AS INT)) AS day,"
            + " concat('channel ', pmod(xxhash64(id, 2), 5)) AS channel FROM range(%d, %d, 1, %d)",
        CUSTOMERS, from, to, files);
  }

  /**
   * A table of this format, with a change feed or delete files if it is one that Surety follows.
   */
  void create(String name, String query, boolean followed) {
    String properties =
        format == Format.DELTA
            ? "'delta.enableChangeDataFeed' = " + followed
            : "'format-version' = '2', 'write.merge.mode' = 'merge-on-read'";
    spark.sql(
        String.format(
            "CREATE TABLE %s USING %s TBLPROPERTIES (%s) AS %s",
            table(name), format, properties, query));
  }

  String table(String name) {
    return format == Format.DELTA
        ? "delta.`" + path(name) + "`"
        : "ice." + folder.getFileName() + "." + name;
  }

  /** {@code folder} is one in the warehouse of the peer's Iceberg catalog. */
  Path path(String name) {
    return folder.resolve(name);
  }

  /**
   * Commits a change of 10,000 rows, and shows it to Spark as the view {@code feed}. For Iceberg,
   * whose Spark of that time has no feed of deletes, the view is a copy that is made beforehand.
   */
  void change(Spread spread) {
    long edited = spread == Spread.APPEND ? 0 : CHANGED / 5;
    long span = spread == Spread.ALL_KEYS ? nextId : nextId / 10;
    String edits =
        String.format(
            "SELECT %d + id * %d + %d AS id, id %% 2 = 0 AS gone FROM range(%d)",
            nextId - span, span / Math.max(1, edited), version, edited);
    String inserts = generated(nextId, nextId + CHANGED - edited, 1);
    nextId += CHANGED - edited;
    version++;
    if (format == Format.ICEBERG) {
      String old = " FROM " + table("orders") + " o JOIN (" + edits + ") e USING (id)";
      String copy = "parquet.`" + path("feed" + version) + "`";
      spark.sql(
          String.format(
              "INSERT OVERWRITE DIRECTORY '%s' USING parquet SELECT /*+ REPARTITION(1) */ * FROM ("
                  + "SELECT *, 'insert' AS _change_type FROM (%s)"
                  + " UNION ALL SELECT id, customer, amount, day, channel, if(gone, 'delete', 'update_preimage')%s"
                  + " UNION ALL SELECT id, customer, amount + 1, day, channel, 'update_postimage'%3$s WHERE NOT gone)",
              path("feed" + version), inserts, old));
      spark.sql("CREATE OR REPLACE TEMPORARY VIEW feed AS SELECT * FROM " + copy);
    }
    spark.sql(
        edited == 0
            ? "INSERT INTO " + table("orders") + " " + inserts
            : String.format(
                "MERGE INTO %s o USING (SELECT id, customer, amount, day, channel, false AS gone, true AS fresh FROM (%s)"
                    + " UNION ALL SELECT id, NULL, NULL, NULL, NULL, gone, false FROM (%s)) c ON o.id = c.id"
                    + " WHEN MATCHED AND c.gone THEN DELETE WHEN MATCHED THEN UPDATE SET amount = o.amount + 1"
                    + " WHEN NOT MATCHED AND c.fresh THEN INSERT (id, customer, amount, day, channel)"
                    + " VALUES (c.id, c.customer, c.amount, c.day, c.channel)",
                table("orders"), inserts, edits));
    if (format == Format.DELTA) {
      spark.sql(
          String.format(
              "CREATE OR REPLACE TEMPORARY VIEW feed USING delta OPTIONS"
                  + " (path '%s', readChangeFeed 'true', startingVersion '%d')",
              path("orders"), version));
    }
  }
}
