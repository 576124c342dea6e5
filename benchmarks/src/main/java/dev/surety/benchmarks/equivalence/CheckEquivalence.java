package dev.surety.benchmarks.equivalence;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.surety.benchmarks.data.GenerateData;
import dev.surety.benchmarks.data.Suite;
import dev.surety.benchmarks.data.TableLoader;
import dev.surety.benchmarks.equivalence.Comparison.Outcome;
import dev.surety.benchmarks.frames.TpchFrames;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Rel;
import dev.surety.dsl.Frame;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.internal.dsl.FrameAccess;
import dev.surety.sql.bind.SqlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;

/**
 * Checks that written SQL gives the types and rows of the original text, for every query of TPC-H
 * and TPC-DS on generated data, and for every case of a corpus on its sample. TPC-H in the DSL must
 * also give the verdicts of its SQL. Exits with 1 if any differs, raises, or cannot be read.
 */
public final class CheckEquivalence {
  /** Large enough for most queries to return rows. */
  private static final double SCALE = 0.05;

  private final SqlReader reader;
  private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
  private boolean failed;

  private CheckEquivalence(SqlReader reader) {
    this.reader = reader;
  }

  /** Takes the folder that holds {@code corpus}, {@code data/tpch} and {@code data/tpcds}. */
  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 1 || !Files.isDirectory(Path.of(args[0], "corpus"))) {
      System.err.println("usage: CheckEquivalence DIR, where DIR holds corpus and data");
      System.exit(2);
    }
    boolean failed;
    try (DuckDbOracle oracle = new DuckDbOracle()) {
      CheckEquivalence check = new CheckEquivalence(new SqlReader(oracle));
      check.corpus(Path.of(args[0], "corpus"));
      for (Suite suite : Suite.values()) {
        check.suite(suite, Path.of(args[0], "data"));
      }
      failed = check.failed;
    }
    System.exit(failed ? 1 : 0);
  }

  private void suite(Suite suite, Path data) throws IOException, SQLException {
    try (DuckDBConnection connection = open()) {
      GenerateData.load(connection, suite, data, SCALE);
      Planner planner = new Planner(reader, connection);
      suite
          .queries(data)
          .forEach((name, sql) -> check(suite + " " + name, sql, planner::plan, connection));
      report(suite.toString());
      if (suite == Suite.TPCH) {
        frames(suite.schema(data), suite.queries(data), connection);
      }
    }
  }

  /** Each query of TPC-H in the DSL against its SQL: the rows, and all that the prover says. */
  private void frames(String schema, Map<String, String> queries, DuckDBConnection connection) {
    try (Verdicts verdicts = new Verdicts(schema, reader)) {
      Iterator<Frame> frames =
          TpchFrames.all(name -> FrameAccess.scan(verdicts.table(name))).iterator();
      queries.forEach(
          (file, sql) -> {
            String name = "DSL " + file;
            Rel plan = FrameAccess.plan(frames.next()).plan();
            check(name, sql, unused -> plan, connection);
            for (String difference : verdicts.differences(sql, plan)) {
              failed = true;
              System.out.println(name + ": " + difference);
            }
          });
    }
    report("TPCH in the DSL");
  }

  private void corpus(Path folder) throws IOException, SQLException {
    ObjectMapper json =
        new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files =
          all.filter(file -> file.toString().endsWith(".json"))
              .sorted()
              .collect(Collectors.toList());
    }
    for (Path file : files) {
      for (JsonNode item : json.readTree(file.toFile())) {
        try (DuckDBConnection connection = open()) {
          for (Map.Entry<String, JsonNode> source : fields(item.path("sources"))) {
            JsonNode rows = item.path("sample").path(source.getKey());
            load(connection, source.getKey(), source.getValue().path("columns"), rows);
          }
          String name = file.getFileName() + " " + item.path("name").asText();
          check(name, item.path("sql").asText(), new Planner(reader, connection)::plan, connection);
        }
      }
    }
    report("corpus");
  }

  private static void load(
      DuckDBConnection connection, String table, JsonNode columns, JsonNode rows)
      throws SQLException {
    List<String> declared =
        Lists.map(
            fields(columns), each -> Names.quote(each.getKey()) + " " + each.getValue().asText());
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE " + Names.quote(table) + " (" + String.join(", ", declared) + ")");
    }
    try (TableLoader loader = new TableLoader(connection, table)) {
      for (JsonNode row : rows) {
        List<String> cells = new ArrayList<>();
        row.forEach(cell -> cells.add(cell.asText(null)));
        loader.add(cells);
      }
    }
  }

  private void check(
      String name, String sql, Function<String, Rel> planner, DuckDBConnection connection) {
    Outcome outcome;
    String detail = "";
    try {
      outcome = new Comparison(connection).compare(sql, planner.apply(sql));
    } catch (PlanException | SQLException e) {
      outcome = Outcome.FAILED;
      detail = ": " + e.getMessage();
    }
    counts.merge(outcome, 1, Integer::sum);
    if (outcome.isDifference()) {
      failed = true;
      System.out.println(name + ": " + words(outcome) + detail);
    }
  }

  private void report(String name) {
    int total = counts.values().stream().mapToInt(Integer::intValue).sum();
    int withRows = total - counts.getOrDefault(Outcome.EMPTY, 0);
    List<String> parts =
        Lists.map(counts.entrySet(), each -> each.getValue() + " " + words(each.getKey()));
    System.out.println(name + ": " + total + " queries: " + String.join(", ", parts));
    if (withRows * 2 <= total) {
      failed = true;
      System.out.println(name + ": too few queries return rows to show anything");
    }
    counts.clear();
  }

  private static DuckDBConnection open() throws SQLException {
    DuckDBConnection connection = DuckDb.open(Map.of());
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC'");
    }
    return connection;
  }

  private static List<Map.Entry<String, JsonNode>> fields(JsonNode object) {
    List<Map.Entry<String, JsonNode>> fields = new ArrayList<>();
    object.fields().forEachRemaining(fields::add);
    return fields;
  }

  private static String words(Outcome outcome) {
    return outcome.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
