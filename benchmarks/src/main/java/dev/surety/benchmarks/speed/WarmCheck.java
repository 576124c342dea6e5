package dev.surety.benchmarks.speed;

import dev.surety.benchmarks.data.Suite;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.core.refute.Replay;
import dev.surety.core.smt.Solver;
import dev.surety.duckdb.parse.DeclaredTable;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.duckdb.parse.SchemaFile;
import dev.surety.duckdb.replay.DuckDbReplay;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times the check of each query of a suite, from its text to its verdicts, in a warm JVM. */
public final class WarmCheck {
  private static final int WARM_UP_ROUNDS = 60;
  private static final int TIMED_ROUNDS = 9;

  private final SqlReader reader;
  private final Environment environment;
  private final List<Source> sources;
  private final Tools tools;
  private final Policy policy;
  private int roundsDone;

  private WarmCheck(String schema, SqlReader reader, Solver solver, Replay replay) {
    List<DeclaredTable> declared = SchemaFile.read(schema);
    this.reader = reader;
    this.environment = Environment.of(Lists.map(declared, DeclaredTable::table));
    ClauseReader clauses = (text, table) -> reader.clause(text, table, environment);
    this.sources =
        Lists.map(
            declared,
            each ->
                new Source(
                    each.table(),
                    Lists.map(each.requires(), text -> clauses.read(text, each.table()))));
    this.tools = new Tools(solver, clauses, replay);
    this.policy =
        new Policy(
            Policy.OnUnproved.ERROR,
            Arrays.stream(FaultKind.values())
                .collect(Collectors.toMap(kind -> kind, kind -> Policy.OnInferred.WARN)),
            Set.of());
  }

  /** Prints each query's median time in milliseconds, and the median of those. */
  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      System.err.println("usage: WarmCheck DATA_DIR tpch|tpcds");
      System.exit(2);
    }
    Suite suite = Suite.valueOf(args[1].toUpperCase(Locale.ROOT));
    Map<String, String> queries = suite.queries(Path.of(args[0]));
    try (DuckDbOracle oracle = new DuckDbOracle();
        Solver solver = Solver.open();
        DuckDbReplay replay = new DuckDbReplay()) {
      WarmCheck check =
          new WarmCheck(suite.schema(Path.of(args[0])), new SqlReader(oracle), solver, replay);
      for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        check.round(queries);
      }
      List<Map<String, Double>> rounds =
          Stream.generate(() -> check.round(queries))
              .limit(TIMED_ROUNDS)
              .collect(Collectors.toList());
      Map<String, Double> medians = new TreeMap<>();
      queries
          .keySet()
          .forEach(
              name ->
                  medians.put(
                      name, median(Lists.map(rounds, round -> round.getOrDefault(name, 0.0)))));
      medians.forEach(
          (name, millis) -> System.out.printf(Locale.ROOT, "%-8s %8.2f%n", name, millis));
      System.out.printf(Locale.ROOT, "%-8s %8.2f%n", "median", median(medians.values()));
    }
  }

  /** Each round has a new verifier and new texts, so that no verdict or parse is carried over. */
  private Map<String, Double> round(Map<String, String> queries) {
    Verifier verifier = new Verifier(sources, tools);
    Map<String, Double> millis = new HashMap<>();
    String mark = "\n-- round " + ++roundsDone;
    queries.forEach(
        (name, sql) -> {
          long start = System.nanoTime();
          Rel plan = reader.bind(reader.parse(sql + mark), environment);
          verifier.verify(
              new Model(
                  new Table(name, plan.columns()),
                  plan,
                  List.copyOf(Plans.tables(plan)),
                  Map.of(),
                  List.of(),
                  policy));
          millis.put(name, (System.nanoTime() - start) / 1e6);
        });
    return millis;
  }

  private static double median(Collection<Double> values) {
    double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }
}
