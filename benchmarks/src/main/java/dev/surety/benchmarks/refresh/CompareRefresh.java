package dev.surety.benchmarks.refresh;

import dev.surety.benchmarks.spark.SparkPeer;
import dev.surety.duckdb.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * {@code CompareRefresh FORMAT ROWS ROUNDS [append]}: times a refresh after a change of 10,000 rows
 * beside Spark's feed and MERGE and DuckDB's recompute, and checks that all three agree. With
 * {@code append}, it times only appends to the aggregate. Run it from the root of the checkout.
 */
public final class CompareRefresh {
  private static final int WARM_UPS = 2;

  private final Orders orders;
  private final Connection duckDb;
  private final int rounds;
  private final List<Contest> contests = new ArrayList<>();

  private CompareRefresh(Orders orders, Connection duckDb, int rounds) {
    this.orders = orders;
    this.duckDb = duckDb;
    this.rounds = rounds;
  }

  /** Prints a line for each model and kind of change. */
  public static void main(String[] args) throws IOException, SQLException {
    Format format = Format.valueOf(args[0].toUpperCase(Locale.ROOT));
    Path root = Files.createTempDirectory("refresh");
    try (SparkPeer spark = SparkPeer.start(root, "-Xmx6g", "-Dspark.sql.shuffle.partitions=4");
        Connection duckDb = DuckDb.open(Map.of())) {
      Orders orders = new Orders(format, spark, root.resolve("ice/db"), Long.parseLong(args[1]));
      CompareRefresh run = new CompareRefresh(orders, duckDb, Integer.parseInt(args[2]));
      if (args.length > 3) {
        run.appends();
      } else {
        run.changes();
      }
    } finally {
      Folders.delete(root);
    }
  }

  private void appends() throws IOException {
    Contest contest = new Contest(Model.AGGREGATE, orders, false);
    for (int round = -rounds; round < rounds; round++) {
      if (round == 0) {
        contest.reset();
      }
      orders.change(Orders.Spread.APPEND);
      contest.surety();
    }
    // An append leaves every file in the table, so DuckDB can read those.
    Contest.query(
        duckDb,
        "CREATE VIEW orders AS FROM '"
            + orders.path("orders")
            + (orders.format == Format.DELTA ? "" : "/data")
            + "/*.parquet'");
    contest.recompute(duckDb);
    contest.compare(duckDb, false);
    System.out.println(orders.format + ", append: " + contest);
  }

  private void changes() throws IOException {
    for (Model model : Model.values()) {
      contests.add(new Contest(model, orders, true));
    }
    measure(Orders.Spread.NEWEST_TENTH, WARM_UPS, rounds);
    measure(Orders.Spread.ALL_KEYS, 0, 1);
  }

  private void measure(Orders.Spread spread, int warmUps, int count) throws IOException {
    for (int round = -warmUps; round < count; round++) {
      if (round == 0) {
        contests.forEach(Contest::reset);
      }
      orders.change(spread);
      copySources();
      for (Contest contest : contests) {
        contest.surety();
        contest.spark();
        contest.duckDb(duckDb);
        contest.command();
      }
    }
    for (Contest contest : contests) {
      contest.compare(duckDb, true);
      System.out.println(
          orders.format + ", " + spread.name().toLowerCase(Locale.ROOT) + ": " + contest);
    }
  }

  /** Has Spark write the sources as plain files, for DuckDB. */
  private void copySources() {
    for (String source : List.of("orders", "customers")) {
      Path copy = orders.path("plain_" + source);
      if (source.equals("orders") || !Files.exists(copy)) {
        orders.spark.sql(
            "INSERT OVERWRITE DIRECTORY '"
                + copy
                + "' USING parquet SELECT * FROM "
                + orders.table(source));
        Contest.query(
            duckDb, "CREATE OR REPLACE VIEW " + source + " AS FROM '" + copy + "/*.parquet'");
      }
    }
  }
}
