package dev.surety.duckdb.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Certificates;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.core.result.ModelResult;
import dev.surety.core.smt.Solver;
import dev.surety.core.witness.Obligation;
import dev.surety.duckdb.Sql;
import dev.surety.duckdb.replay.DuckDbReplay;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** A small project, verified model by model. A source is "t(a INT): clause; clause". */
final class Script {
  static final Solver SOLVER = Solver.open();
  private static final DuckDbReplay REPLAY = new DuckDbReplay();

  private final Verifier verifier;
  private Sql sql;
  private Policy policy = Policy.strict();

  Script(String... sources) {
    this(SOLVER, null, List.of(sources));
  }

  Script(Solver solver, @Nullable Certificates certificates, List<String> declarations) {
    this(declarations, clauses -> new Tools(solver, clauses, REPLAY, certificates));
  }

  /** A project in which every stage of the solver is tried, and no counterexample is sought. */
  static Script forProofsAlone(List<String> declarations) {
    return new Script(
        declarations,
        clauses -> new Tools(SOLVER, clauses, REPLAY).forProofsAlone(Obligation.Stage.NONLINEAR));
  }

  private Script(List<String> declarations, Function<ClauseReader, Tools> tools) {
    sql =
        Sql.tables(Lists.map(declarations, text -> text.split(": ", 2)[0]).toArray(String[]::new));
    List<Source> sources = new ArrayList<>();
    for (String text : declarations) {
      String[] parts = text.split(": ", 2);
      String name = text.substring(0, text.indexOf('('));
      sources.add(parts.length == 1 ? sql.source(name) : sql.source(name, parts[1].split("; ")));
    }
    verifier = new Verifier(sources, tools.apply((text, table) -> sql.clause(table, text)));
  }

  /** Sets the policy of the models that follow. */
  Script with(Policy next) {
    policy = next;
    return this;
  }

  Script with(Policy.OnUnproved onUnproved) {
    return with(new Policy(onUnproved, Map.of(), Set.of()));
  }

  ModelResult model(String name, String query, String... ensures) {
    return model(name, query, Map.of(), ensures);
  }

  ModelResult model(
      String name, String query, Map<String, List<String>> requires, String... ensures) {
    Rel plan = sql.query(query);
    Table table = new Table(name, plan.columns());
    sql = sql.with(table);
    Map<Table, List<Clause>> required = new LinkedHashMap<>();
    requires.forEach(
        (input, texts) ->
            required.put(sql.table(input), Lists.map(texts, text -> sql.clause(input, text))));
    List<Clause> promised = Lists.map(List.of(ensures), text -> sql.clause(table, text));
    return verifier.verify(
        new Model(table, plan, List.copyOf(Plans.tables(plan)), required, promised, policy));
  }

  /** Clauses as "table: text". */
  static List<String> texts(Map<Table, List<Clause>> clauses) {
    return Lists.flatMap(
        clauses.entrySet(),
        each -> Lists.map(each.getValue(), clause -> each.getKey() + ": " + clause));
  }
}
