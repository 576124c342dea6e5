package dev.surety.internal.refresh;

import static java.util.Objects.requireNonNull;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Policy;
import dev.surety.core.engine.Breach;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.duckdb.source.ShortHash;
import dev.surety.internal.run.Check;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A job's plan and contract, as its sink records them. */
final class Declaration {
  private static final String SAFETY = "cannot raise";

  final String model;

  /** Differs if the same inputs could give other rows, or be checked otherwise. */
  final String digest;

  final Map<String, List<String>> requires = new LinkedHashMap<>();
  final List<String> proved = new ArrayList<>();
  final List<String> checked = new ArrayList<>();
  final List<String> unproved = new ArrayList<>();

  Declaration(Job job, ModelResult result) {
    this.model = job.table.name();
    Map<Table, String> names = new HashMap<>();
    List<Object> parts = new ArrayList<>(List.of(job.zone));
    job.inputs.forEach(
        (name, input) -> {
          names.put(input.table(), name);
          parts.add(Lists.map(input.table().columns(), column -> column + " " + column.type()));
          input.requires().forEach(clause -> require(name, clause));
        });
    SqlWriter writer = SqlWriter.duckDb().withTimeZone(job.zone);
    job.lineage
        .plans()
        .forEach(
            (table, plan) -> {
              names.put(table, table.name() + " " + names.size());
              parts.add(writer.query(plan, input -> relation(names, input)).script());
            });
    for (Check check : job.lineage.checks()) {
      parts.add(check.clause().statement());
      if (check.role() != Breach.Role.ENSURES) {
        require(check.subject().name(), check.clause());
      }
    }
    sort(result);
    parts.addAll(List.of(requires, proved, checked, unproved));
    this.digest = ShortHash.of(parts.toString(), 32);
  }

  private static Input relation(Map<Table, String> names, Table table) {
    return Input.relation(Names.quote(requireNonNull(names.get(table))));
  }

  private void require(String table, Clause clause) {
    List<String> known = requires.computeIfAbsent(table, unused -> new ArrayList<>());
    if (!known.contains(clause.text())) {
      known.add(clause.text());
    }
  }

  /** A proof speaks of runs that do not raise, so it is worth only as much as safety is. */
  private void sort(ModelResult result) {
    boolean checks = result.model().policy().onUnproved() == Policy.OnUnproved.CHECK;
    List<String> open = checks ? checked : unproved;
    boolean linked =
        checks || result.requires().stream().allMatch(link -> link.verdict() == Verdict.PROVED);
    boolean safe = linked && result.safety().verdict() == Verdict.PROVED;
    for (ClauseResult each : result.ensures()) {
      (each.verdict() == Verdict.PROVED && (safe || checks) ? proved : open)
          .add(each.clause().text());
    }
    (safe ? proved : open).add(SAFETY);
  }
}
