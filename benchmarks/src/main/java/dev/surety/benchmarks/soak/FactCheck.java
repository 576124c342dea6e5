package dev.surety.benchmarks.soak;

import dev.surety.core.facts.Facts;
import dev.surety.core.facts.RelationFacts;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.rewrite.RaiseOnFaults;
import dev.surety.core.value.ValueSet;
import dev.surety.sql.write.WrittenSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds what the facts say of a plan's nodes against their rows. */
final class FactCheck {
  private static final Pattern REFERENCE = Pattern.compile("(\\w+) references (\\w+)\\((\\w+)\\)");

  private final Pipeline pipeline;
  private final Facts facts;
  private final Tally tally;
  private final BiConsumer<String, Run> onFailure;

  FactCheck(Pipeline pipeline, Tally tally, BiConsumer<String, Run> onFailure) {
    this.pipeline = pipeline;
    this.facts = new Facts(pipeline);
    this.tally = tally;
    this.onFailure = onFailure;
  }

  /** Checks the sets of values, the keys, the dependencies and the bounds on the count of rows. */
  void check(Rel node, Run run) {
    RelationFacts known = facts.of(node);
    List<Column> columns = node.columns();
    List<Term> terms = Term.of(columns);
    Function<Column, Operand> operand =
        column -> Operand.column(terms, terms.get(columns.indexOf(column)));
    String where = " of " + node.getClass().getSimpleName() + columns;
    tally.add("nodes whose facts were checked", 1);
    if (run.rows.size() < known.minRows() || run.rows.size() > known.maxRows()) {
      onFailure.accept(known.minRows() + " to " + known.maxRows() + " rows" + where, run);
    }
    for (List<Column> key : known.keys()) {
      if (distinct(run, Lists.map(key, operand)) < run.rows.size()) {
        onFailure.accept("key " + key + where, run);
      }
    }
    for (Column column : columns) {
      ValueSet set = known.values(column);
      Operand value = operand.apply(column);
      if (!run.rows.stream()
          .allMatch(row -> set.contains(Cells.literal(column.type(), value.on(row))))) {
        onFailure.accept(column + " in " + set + where, run);
      }
      for (Column other : columns) {
        if (other != column
            && known.determines(List.of(column), other)
            && distinct(run, List.of(value))
                < distinct(run, List.of(value, operand.apply(other)))) {
          onFailure.accept(column + " determines " + other + where, run);
        }
      }
    }
  }

  private static long distinct(Run run, List<Operand> key) {
    return run.rows.stream().map(row -> Operand.on(key, row)).distinct().count();
  }

  /** Runs each node that can run alone, and checks its facts and the clauses that describe it. */
  void checkEveryNode(Rel plan, World world) throws SQLException {
    for (Rel node : Lists.filter(Plans.nodes(plan), FactCheck::canRun)) {
      List<Column> columns = node.columns();
      Rel named =
          new Project(
              node,
              Lists.map(columns, each -> Assignment.named("c" + columns.indexOf(each), each)));
      WrittenSql sql = pipeline.write(RaiseOnFaults.apply(named));
      Run run = pipeline.setting.database.run(sql, world);
      if (!run.raised()) {
        check(node, run);
        checkDescriptions(named, run);
      }
    }
  }

  private static boolean canRun(Rel node) {
    return !(node instanceof Scan)
        && !node.columns().isEmpty()
        && node.columns().stream().allMatch(column -> Kind.of(column.type()).isPresent())
        && Plans.standsAlone(node);
  }

  /** DuckDB evaluates the conditions, on a copy of the rows. */
  private void checkDescriptions(Rel plan, Run run) throws SQLException {
    List<String> conditions = new ArrayList<>();
    for (String clause : Lists.flatMap(plan.columns(), column -> facts.describe(plan, column))) {
      Matcher reference = REFERENCE.matcher(clause);
      if (!reference.matches()) {
        conditions.add(clause);
      } else if (!holds(reference, plan, run)) {
        onFailure.accept(clause, run);
      }
    }
    if (conditions.isEmpty() || run.rows.isEmpty() || run.rows.size() > 100) {
      return;
    }
    List<String> tests =
        Lists.map(
            conditions,
            clause ->
                "bool_and(coalesce("
                    + clause
                        .replaceFirst("^not_null\\((\\w+)\\)$", "$1 IS NOT NULL")
                        .replaceFirst(" where (\\w+) IS NOT NULL$", " OR $1 IS NULL")
                    + ", false))");
    List<String> rows =
        Lists.map(
            run.rows,
            row ->
                "("
                    + String.join(
                        ", ",
                        Lists.zip(
                            row,
                            plan.columns(),
                            (cell, column) -> Cells.typed(cell, column.type())))
                    + ")");
    Run verdicts =
        pipeline.setting.database.run(
            "SELECT "
                + String.join(", ", tests)
                + " FROM (VALUES "
                + String.join(", ", rows)
                + ") r("
                + Term.list(Term.of(plan.columns()))
                + ")",
            run.world,
            false);
    tally.add("descriptions checked", conditions.size());
    if (verdicts.raised() || verdicts.rows.get(0).contains(false)) {
      onFailure.accept(conditions + ", which give " + verdicts, run);
    }
  }

  private boolean holds(Matcher reference, Rel plan, Run run) {
    Table target = pipeline.environment().find(reference.group(2)).orElseThrow();
    return !pipeline.isSettled(target, List.of(run.world))
        || Claim.references(
                named(plan.columns(), reference.group(1)),
                target.name(),
                named(target.columns(), reference.group(3)))
            .breaking(run.rows, pipeline.rows(run.world))
            .isEmpty();
  }

  private static List<Operand> named(List<Column> columns, String name) {
    List<Term> terms = Term.of(columns);
    return Lists.map(
        Lists.filter(terms, term -> term.sql.equals(name)), term -> Operand.column(terms, term));
  }
}
