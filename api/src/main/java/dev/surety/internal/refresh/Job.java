package dev.surety.internal.refresh;

import dev.surety.core.change.Definitions;
import dev.surety.core.change.Maintenance;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.rewrite.StoppedClock;
import dev.surety.internal.check.CheckedModel;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.Stored;
import dev.surety.internal.run.Check;
import dev.surety.internal.run.Lineage;
import dev.surety.internal.run.Mode;
import dev.surety.internal.run.NeededColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** All that the refresh of one model involves, whatever its inputs hold. Immutable. */
public final class Job {
  final Table table;
  final String zone;
  final Lineage lineage;

  /** The sources and the stored models that it reads, by the names that its sink records. */
  final Map<String, Source> inputs = new LinkedHashMap<>();

  /** The checks that speak only of inputs, which a batch can meet before anything is computed. */
  final List<Check> inputChecks;

  final List<Check> modelChecks;
  final Set<Column> needed;
  final Definitions definitions;
  /** Whether its rows, or whether its preconditions hold, can change while no input does. */
  final boolean timed;

  /** Why no change rule is tried, if none is. */
  final Optional<String> alwaysRecomputed;

  /** Columns that tell its rows apart, if any are proved to. */
  final List<Column> key;

  /** What its sink records of it. */
  final Declaration declaration;

  /**
   * Of the models in {@code project} that come before this one, those with a sink are read there.
   */
  public Job(CheckedProject project, Table table) {
    this.table = table;
    this.zone = project.zone();
    List<Table> order = project.tables();
    Set<Table> held = new HashSet<>(Lists.map(project.sinks(), Stored::table));
    held.retainAll(Set.copyOf(order.subList(0, order.indexOf(table))));
    List<ModelResult> all = Lists.map(project.models(), CheckedModel::result);
    this.lineage = new Lineage(table, all, project.sources(), held, Mode.VERIFIED);
    Map<Table, Rel> plans = lineage.plans();
    List<ModelResult> computed = Lists.filter(all, each -> plans.containsKey(each.model().table()));

    for (Source input : lineage.sources()) {
      String name = input.table().name();
      inputs.put(inputs.containsKey(name) ? name + " " + inputs.size() : name, input);
    }
    Predicate<Check> isOnInputs = check -> Collections.disjoint(check.tables(), plans.keySet());
    this.inputChecks = Lists.filter(lineage.checks(), isOnInputs);
    this.modelChecks = Lists.filter(lineage.checks(), isOnInputs.negate());
    this.needed = NeededColumns.of(plans.values(), lineage.checks());
    this.definitions = new Definitions(plans, holding(project, held));
    boolean readsClock = plans.values().stream().anyMatch(StoppedClock::isReadBy);
    this.timed = readsClock || lineage.checks().stream().anyMatch(Job::varies);
    this.alwaysRecomputed =
        readsClock ? Optional.of("it reads the clock") : whyAlwaysRecomputed(computed);
    this.key = keys(project.model(table).result()).stream().findFirst().orElse(List.of());
    this.declaration = new Declaration(this, project.model(table).result());
  }

  private Optional<String> whyAlwaysRecomputed(List<ModelResult> computed) {

    if (!modelChecks.isEmpty()) {
      return Optional.of(modelChecks.get(0).clause() + " must be checked on computed rows");
    }
    return computed.stream()
        .filter(each -> each.safety().verdict() != Verdict.PROVED)
        .map(each -> each.model().table() + " is not proved safe")
        .findFirst();
  }

  private Map<Table, List<Clause>> holding(CheckedProject project, Set<Table> held) {
    Map<Table, List<Clause>> holding = new HashMap<>();
    for (Check check : inputChecks) {
      if (!varies(check)) {
        holding.computeIfAbsent(check.subject(), unused -> new ArrayList<>()).add(check.clause());
      }
    }
    for (Table model : held) {
      for (List<Column> columns : keys(project.model(model).result())) {
        holding
            .computeIfAbsent(model, unused -> new ArrayList<>())
            .add(new Unique("a key", Literal.TRUE, List.copyOf(columns)));
      }
    }
    return holding;
  }

  private static List<List<Column>> keys(ModelResult result) {
    return Lists.filter(
        result.keys(),
        columns ->
            result.proved()
                && !columns.isEmpty()
                && columns.stream().allMatch(column -> column.type().equalMeansIdentical()));
  }

  /** Whether a clause that held of some rows may no longer hold of them, as with the clock. */
  static boolean varies(Check check) {
    Clause clause = check.clause();
    return StoppedClock.varies(clause.where())
        || clause.operands().stream().anyMatch(StoppedClock::varies);
  }

  /** How a refresh goes about it, in words. */
  public String strategy() {
    return alwaysRecomputed
        .map(why -> "recomputed and compared each time, since " + why)
        .orElseGet(
            () ->
                "from the changes"
                    + Maintenance.obstacle(lineage.plans().keySet(), definitions)
                        .map(operator -> "; recomputed when one reaches " + operator)
                        .orElse(""));
  }
}
