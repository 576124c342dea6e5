package dev.surety.benchmarks.refresh;

import static java.util.Objects.requireNonNull;

import dev.surety.Group;
import dev.surety.Project;
import dev.surety.SinkReport;
import dev.surety.core.plan.LiteralText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One model, kept by Surety and by Spark and recomputed by DuckDB, with the times of each. */
final class Contest {
  private final Model model;
  private final Orders orders;
  private final Group own;
  private final Map<String, List<Double>> seconds = new LinkedHashMap<>();

  /** Makes the sinks. */
  Contest(Model model, Orders orders, boolean withSpark) throws IOException {
    this.model = model;
    this.orders = orders;
    this.own = Project.at(project("warm")).sinks();
    own.refresh();
    if (withSpark) {
      showSources();
      orders.create("spark_" + model, model.sql, false);
    }
  }

  private Path project(String name) throws IOException {
    Path folder = Files.createDirectories(orders.path("project_" + name + "_" + model));
    Files.writeString(
        folder.resolve("surety.yml"),
        String.format(
            "sources: {orders: {%1$s: ../orders, requires: [unique(id)]}, customers: {%1$s: ../customers,"
                + " requires: [unique(id)]}}%nmodels: {kept: {sql: '%2$s', sink: {%1$s: ../%3$s_%4$s}}}%n",
            orders.format, model.sql, name, model));
    return folder;
  }

  private void showSources() {
    for (String source : List.of("orders", "customers")) {
      orders.spark.sql(
          "CREATE OR REPLACE TEMPORARY VIEW "
              + source
              + " AS SELECT * FROM "
              + orders.table(source));
    }
  }

  void surety() {
    time(
        "Surety",
        () -> {
          SinkReport report = own.refresh().last();
          if (report.action() != SinkReport.Action.CHANGED) {
            throw new IllegalStateException("not kept from the changes: " + report);
          }
        });
  }

  void spark() {
    showSources();
    time("Spark", () -> model.merge(orders.spark, orders.table("spark_" + model)));
  }

  /** The launcher in a new process, on a sink of its own. The first call only makes that sink. */
  void command() throws IOException {
    ProcessBuilder command =
        new ProcessBuilder("./surety", "refresh", project("cold").toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    long start = System.nanoTime();
    if (command.start().onExit().join().exitValue() != 0) {
      throw new IllegalStateException("failed: " + command.command());
    }
    note("command, cold", start);
  }

  /**
   * DuckDB has no reader of these formats, so it gets plain Parquet files of the same rows, and
   * writes a plain file. Neither the log nor a commit is timed.
   */
  void duckDb(Connection connection) {
    time(
        "DuckDB's check",
        () ->
            query(
                connection,
                "SELECT count(*) FROM (SELECT id FROM orders GROUP BY id HAVING count(*) > 1)"));
    recompute(connection);
  }

  void recompute(Connection connection) {
    time("DuckDB", () -> query(connection, "COPY (" + model.sql + ") TO " + duckDbResult()));
  }

  private String duckDbResult() {
    return LiteralText.quote(orders.path("duckdb_" + model + ".parquet").toString());
  }

  /** Fails unless Spark reads in Surety's sink, and in its own, what DuckDB has computed. */
  void compare(Connection connection, boolean withSpark) {
    String expected = query(connection, model.checksum(duckDbResult()));
    for (String keeper : withSpark ? List.of("warm", "spark") : List.of("warm")) {
      String table = orders.table(keeper + "_" + model);
      orders.spark.sql("REFRESH TABLE " + table);
      String found = orders.spark.sql(model.checksum(table)).get(0);
      if (!found.equals(expected)) {
        throw new IllegalStateException(table + " sums to " + found + ", and not to " + expected);
      }
    }
  }

  static String query(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
      return rows != null && rows.next() ? rows.getString(1) : "";
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private void time(String who, Runnable work) {
    long start = System.nanoTime();
    work.run();
    note(who, start);
  }

  private void note(String who, long start) {
    seconds
        .computeIfAbsent(who, unused -> new ArrayList<>())
        .add((System.nanoTime() - start) / 1e9);
  }

  /** Forgets the times so far. */
  void reset() {
    seconds.clear();
  }

  /** The median time of each, and how many times Surety's that is. */
  @Override
  public String toString() {
    StringBuilder line = new StringBuilder(String.format("%-9s", model));
    double base = median(requireNonNull(seconds.get("Surety")));
    seconds.forEach(
        (who, times) ->
            line.append(
                String.format(
                    Locale.ROOT,
                    " | %s %.3f s (%.1fx)",
                    who,
                    median(times),
                    median(times) / base)));
    return line.toString();
  }

  private static double median(List<Double> times) {
    return times.stream().sorted().skip(times.size() / 2).findFirst().orElseThrow();
  }
}
