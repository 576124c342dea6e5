package dev.surety.internal.run;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Result;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.SafetyResult;
import dev.surety.core.result.Verdict;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.duckdb.source.CsvOptions;
import dev.surety.duckdb.source.FileSource;
import dev.surety.duckdb.source.SourceData;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Sources in CSV files, and models whose verdicts a test states rather than proves. */
final class Pipeline {
  private static final SqlReader READER = new SqlReader(new DuckDbOracle());

  private final Path folder;
  private final Map<Table, SourceData> data = new HashMap<>();
  private final Map<Table, List<String>> sources = new LinkedHashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private Environment environment = Environment.of(List.of());

  Pipeline(Path folder) {
    this.folder = folder;
  }

  /** A source of BIGINT columns, from CSV with a space for each line end. */
  void source(String name, String csv, String... requires) throws IOException {
    Files.writeString(folder.resolve(name + ".csv"), csv.replace(' ', '\n'));
    List<String> names = List.of(csv.split(" ", 2)[0].split(",", -1));
    Table table = declare(name, Lists.map(names, column -> new Column(column, Type.BIGINT)));
    sources.put(table, List.of(requires));
    data.put(table, new FileSource(folder, name + ".csv", CsvOptions.DEFAULTS));
  }

  /** A model that is proved, until the test says otherwise. */
  Step model(String name, String sql) {
    Rel plan = READER.bind(READER.parse(sql), environment);
    Step step = new Step(declare(name, plan.columns()), plan);
    steps.add(step);
    return step;
  }

  /** The rows of a model, with "|" between cells. */
  List<String> run(String model, boolean unverified) {
    List<Source> declared =
        Lists.map(
            sources.entrySet(),
            entry ->
                new Source(
                    entry.getKey(),
                    Lists.map(entry.getValue(), text -> clause(entry.getKey(), text))));
    Runner runner = new Runner(Lists.map(steps, Step::result), declared, data, "UTC");
    try (Result result = runner.run(table(model), unverified ? Mode.UNVERIFIED : Mode.VERIFIED)) {
      return result.text().map(row -> String.join("|", row)).collect(Collectors.toList());
    }
  }

  private Table declare(String name, List<Column> columns) {
    Table table = new Table(name, columns);
    environment = environment.withTable(table);
    return table;
  }

  private Table table(String name) {
    return environment.find(name).orElseThrow();
  }

  private Clause clause(Table subject, String text) {
    return READER.clause(text, subject, environment);
  }

  /** One model, with its policy and verdicts. */
  final class Step {
    private final Table table;
    private final Rel plan;
    private final Map<Table, List<Clause>> requires = new LinkedHashMap<>();
    private final Map<Table, List<Clause>> assumed = new LinkedHashMap<>();
    private final List<ClauseResult> links = new ArrayList<>();
    private final List<ClauseResult> ensures = new ArrayList<>();
    private Policy.OnUnproved onUnproved = Policy.OnUnproved.ERROR;
    private Verdict safety = Verdict.PROVED;
    private boolean supported = true;

    private Step(Table table, Rel plan) {
      this.table = table;
      this.plan = plan;
    }

    Step onUnproved(Policy.OnUnproved policy) {
      onUnproved = policy;
      return this;
    }

    /** A precondition, which is not proved if it is on a model. */
    Step requires(String input, String text) {
      Table subject = table(input);
      Clause clause = clause(subject, text);
      requires.computeIfAbsent(subject, key -> new ArrayList<>()).add(clause);
      if (!sources.containsKey(subject)) {
        links.add(unknown(subject, clause));
      }
      return this;
    }

    Step assumes(String input, String text) {
      assumed.put(table(input), List.of(clause(table(input), text)));
      return this;
    }

    Step ensuresUnproved(String text) {
      ensures.add(unknown(table, clause(table, text)));
      return this;
    }

    Step mayRaise() {
      safety = Verdict.UNKNOWN;
      return this;
    }

    void unsupported() {
      supported = false;
    }

    private ClauseResult unknown(Table subject, Clause clause) {
      return new ClauseResult(subject, clause, Verdict.UNKNOWN, null, null, Map.of(), null);
    }

    private ModelResult result() {
      Model model =
          new Model(
              table,
              supported ? plan : null,
              List.copyOf(Plans.tables(plan)),
              requires,
              Lists.map(ensures, ClauseResult::clause),
              new Policy(onUnproved, Map.of(), Set.of()));
      return new ModelResult(
          model,
          List.of(),
          links,
          ensures,
          new SafetyResult(safety, List.of(), assumed, assumed),
          List.of(),
          Map.of(),
          List.of(),
          List.of());
    }
  }
}
