package dev.surety.internal.run;

import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.engine.Breach;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.engine.Workspace;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Rows;
import dev.surety.core.rewrite.Violations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tests each clause as soon as the tables that it speaks of are in the workspace. */
public final class Checker {
  private final Workspace workspace;
  private final List<Check> pending;
  private final Map<Table, List<Column>> present = new HashMap<>();
  private final List<Breach> breaches = new ArrayList<>();

  public Checker(Workspace workspace, List<Check> checks) {
    this.workspace = workspace;
    this.pending = new ArrayList<>(checks);
  }

  /** Notes that a table's rows are now there. */
  public void admit(Table table, Loaded loaded) {
    present.put(table, loaded.kept());
    breaches.addAll(loaded.breaches());
  }

  /**
   * Runs the checks that can now run.
   *
   * @throws RunException with all the breaches found, if there is any
   */
  public void checkWhatIsThere() {
    Predicate<Check> isReady = check -> present.keySet().containsAll(check.tables());
    Map<Table, List<Check>> ready =
        pending.stream()
            .filter(isReady)
            .collect(Collectors.groupingBy(Check::rows, LinkedHashMap::new, Collectors.toList()));
    pending.removeIf(isReady);
    ready.forEach(this::check);
    if (!breaches.isEmpty()) {
      throw new RunException(breaches);
    }
  }

  /**
   * Computes the plans of a lineage whose sources are admitted, and checks each clause as soon as
   * it can. Gives the number of rows of each table that was stored.
   *
   * @param kept the models to store, besides those that must be
   */
  public Map<Table, Long> compute(Lineage lineage, Set<Table> kept) {
    Map<Table, Long> counts = new HashMap<>();
    checkWhatIsThere();
    lineage
        .plans()
        .forEach(
            (table, plan) -> {
              if (kept.contains(table) || lineage.mustStore(table)) {
                counts.put(table, workspace.store(table, plan));
                admit(table, new Loaded(table.columns(), List.of()));
                checkWhatIsThere();
              } else {
                workspace.define(table, plan);
              }
            });
    return counts;
  }

  private void check(Table table, List<Check> checks) {
    Map<Check, Long> rowCounts = countRowClauses(table, checks);
    for (Check check : checks) {
      if (check.clause() instanceof SameCount) {
        compareCounts(check, (SameCount) check.clause());
        continue;
      }
      long count = rowCounts.containsKey(check) ? rowCounts.get(check) : count(offenders(check));
      if (count > 0) {
        report(check, count, sample(check), List.of());
      }
    }
  }

  /** Counts the offenders of all the row clauses in one scan. */
  private Map<Check, Long> countRowClauses(Table table, List<Check> checks) {
    List<Check> rowChecks = Lists.filter(checks, check -> check.clause() instanceof RowCondition);
    Map<Check, Long> counts = new HashMap<>();
    if (!rowChecks.isEmpty()) {
      Scan scan = Scan.of(table);
      List<AggregateCall> calls =
          Lists.map(
              rowChecks,
              check ->
                  Violations.count(
                      "broken",
                      Violations.condition(
                          (RowCondition) check.clause(), check.subject(), scan.columns())));
      Iterator<Long> found = numbers(new Aggregate(scan, List.of(), calls)).iterator();
      rowChecks.forEach(check -> counts.put(check, found.next()));
    }
    return counts;
  }

  private void compareCounts(Check check, SameCount clause) {
    List<Long> counts = numbers(offenders(check));
    if (counts.isEmpty()) {
      return;
    }
    long rows = counts.get(0);
    long expected = counts.get(1);
    long failed = counts.get(2);
    String detail =
        failed > 0
            ? "its condition cannot be evaluated on " + failed + " of the rows"
            : "the count is " + rows + ", and that of " + clause.other() + " is " + expected;
    long count = failed > 0 ? failed : Math.abs(rows - expected);
    report(check, count, new Rows(List.of(), List.of()), List.of(detail));
  }

  /** The first offenders in order of the clause's operands, which puts equal keys side by side. */
  private Rows sample(Check check) {
    Rel offenders = offenders(check);
    Map<Column, Column> columns = Plans.pair(check.subject().columns(), offenders.columns());
    Function<Column, Column> offending = column -> columns.getOrDefault(column, column);
    List<Column> kept = present.getOrDefault(check.subject(), List.of());
    List<Column> key =
        check.clause() instanceof RowCondition
            ? List.of()
            : Lists.flatMap(check.clause().operands(), Plans::columnsOf);
    List<SortKey> order =
        Lists.map(key, column -> new SortKey(offending.apply(column), false, false));
    Rel first = new Sort(offenders, order, 0, (long) Breach.SHOWN, Expr.NOWHERE);
    Rel shown = new Project(first, Lists.map(kept, offending.andThen(Assignment::keep)));
    return new Rows(kept, workspace.fetch(shown).cells());
  }

  private void report(Check check, long count, Rows sample, List<String> details) {
    breaches.add(
        new Breach(check.subject(), check.clause().text(), check.role(), count, sample, details));
  }

  private static Rel offenders(Check check) {
    return Violations.of(check.clause(), check.subject(), Scan.of(check.rows()));
  }

  private long count(Rel rows) {
    return numbers(new Aggregate(rows, List.of(), List.of(Violations.count("n", Literal.TRUE))))
        .get(0);
  }

  /** The cells of a plan that gives only counts. */
  private List<Long> numbers(Rel plan) {
    return Lists.flatMap(
        workspace.fetch(plan).cells(),
        row -> Lists.map(row, cell -> Long.parseLong(cell.orElseThrow())));
  }
}
