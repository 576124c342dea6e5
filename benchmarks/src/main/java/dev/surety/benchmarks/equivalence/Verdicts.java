package dev.surety.benchmarks.equivalence;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.smt.Solver;
import dev.surety.duckdb.parse.DeclaredTable;
import dev.surety.duckdb.parse.SchemaFile;
import dev.surety.duckdb.replay.DuckDbReplay;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares what the prover says of two plans of one query, over the tables of a schema. */
final class Verdicts implements AutoCloseable {
  private final SqlReader reader;
  private final Environment environment;
  private final ClauseReader clauses;
  private final List<Source> sources;
  private final Solver solver = Solver.open();
  private final DuckDbReplay replay = new DuckDbReplay();

  Verdicts(String schema, SqlReader reader) {
    List<DeclaredTable> declared = SchemaFile.read(schema);
    Environment tables = Environment.of(Lists.map(declared, DeclaredTable::table));
    this.reader = reader;
    this.environment = tables;
    this.clauses = (text, table) -> reader.clause(text, table, tables);
    this.sources =
        Lists.map(declared, each -> new Source(each.table(), read(each.requires(), each.table())));
  }

  Table table(String name) {
    return environment.find(name).orElseThrow();
  }

  /** What is said of only one of the two; nothing if they agree. */
  List<String> differences(String sql, Rel plan) {
    Set<String> ofSql = findings(reader.bind(reader.parse(sql), environment));
    Set<String> ofPlan = findings(plan);
    return Lists.concat(
        Lists.map(Lists.filter(ofSql, each -> !ofPlan.contains(each)), "only in SQL: "::concat),
        Lists.map(Lists.filter(ofPlan, each -> !ofSql.contains(each)), "not in SQL: "::concat));
  }

  private Set<String> findings(Rel plan) {
    Table output = new Table("result", plan.columns());
    List<Clause> ensures = read(questions(plan.columns()), output);
    List<Table> inputs = List.copyOf(Plans.tables(plan));
    ModelResult result =
        new Verifier(sources, new Tools(solver, clauses, replay))
            .verify(new Model(output, plan, inputs, Map.of(), ensures, Policy.strict()));
    Set<String> found = new LinkedHashSet<>();
    found.add("safety is " + result.safety().verdict());
    result.safety().hazards().forEach(each -> found.add(each.kind() + " is " + each.verdict()));
    // Whether a bounded search hits a counterexample depends on the order of the joins.
    Lists.filter(result.ensures(), each -> each.verdict() == Verdict.PROVED)
        .forEach(each -> found.add(each.clause().text() + " is proved"));
    result.warnings().forEach(each -> found.add("the warning " + each.code()));
    result.facts().values().forEach(found::addAll);
    return found;
  }

  /** Clauses that fit any result. Some hold and some do not. */
  private static List<String> questions(List<Column> columns) {
    List<String> questions = new ArrayList<>(List.of("deterministic", "max_rows(100)"));
    for (Column column : columns) {
      String name = Names.quoteIfNeeded(column.name());
      questions.addAll(List.of("not_null(" + name + ")", "unique(" + name + ")"));
      if (column.type().isNumeric()) {
        questions.add(name + " >= 0");
      }
    }
    return questions;
  }

  private List<Clause> read(List<String> texts, Table subject) {
    return Lists.map(texts, text -> clauses.read(text, subject));
  }

  @Override
  public void close() {
    solver.close();
    replay.close();
  }
}
