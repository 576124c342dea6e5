package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.hazard.AggregateHazard;
import dev.surety.core.hazard.CallHazard;
import dev.surety.core.hazard.Hazard;
import dev.surety.core.hazard.Hazards;
import dev.surety.core.hazard.SubqueryHazard;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Type;
import dev.surety.core.witness.Obligation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * Infers preconditions that rule hazards out: weak ones, in round figures, each proved to be
 * enough.
 */
final class Needs {
  private static final int SMALL_PLAN = 8;

  private final Prover prover;
  private final Drafts drafts;
  private final Map<Hazard, Preconditions> byHazard = new HashMap<>();
  private final Bounds bounds = new Bounds();
  private final Map<Column, List<Expr>> filters = new HashMap<>();
  private Preconditions conditions = Preconditions.NONE;
  private Prover soFar;
  private Preconditions all = Preconditions.NONE;

  Needs(Prover prover, ClauseReader reader, List<Hazard> hazards) {
    this.prover = prover;
    this.soFar = prover;
    this.drafts = new Drafts(prover, reader);
    List<Hazard> bounded = new ArrayList<>();
    // A condition is wanted either way, and may leave fewer values for a bound to deal with.
    for (Hazard hazard :
        Lists.concat(
            Lists.filter(hazards, each -> !isAboutSize(each)),
            Lists.filter(hazards, Needs::isAboutSize))) {
      if (!meet(hazard)) {
        bounded.add(hazard);
      }
    }
    writeBounds(bounded);
  }

  /** The preconditions that rule a hazard out, or null if none were found. */
  @Nullable
  Preconditions of(Hazard hazard) {
    return byHazard.get(hazard);
  }

  /** Those of all hazards, with one bound a column. */
  Preconditions all() {
    return all;
  }

  private static boolean isAboutSize(Hazard hazard) {
    return hazard.kind() == FaultKind.OVERFLOW
        || (hazard.kind() == FaultKind.FAILED_CAST && hazard.operands().get(0).type().isNumeric());
  }

  /**
   * Finds a condition for the hazard and returns true, or leaves it to the bounds, which it may
   * tighten.
   */
  private boolean meet(Hazard hazard) {

    if (hazard.isRuledOut(soFar.facts())) {
      return false;
    }
    Bounds found = isAboutSize(hazard) ? Bounds.find(hazard, prover.assuming(conditions)) : null;
    if (found == null || (found.overridesDeclared(prover) && !hazard.isRemote())) {
      Optional<Preconditions> condition =
          candidates(hazard).map(Supplier::get).filter(each -> suffices(each, hazard)).findFirst();
      if (condition.isPresent()) {
        Preconditions fewest = Drafts.minimal(condition.get(), each -> suffices(each, hazard));
        conditions = conditions.plus(fewest);
        byHazard.put(hazard, fewest);
        soFar = soFar.assuming(fewest);
        return true;
      }
    }
    found =
        found != null || isAboutSize(hazard)
            ? found
            : Bounds.find(hazard, prover.assuming(conditions));
    if (found != null) {
      bounds.tighten(found);
      soFar = soFar.assuming(found.asClauses());
    }
    return false;
  }

  /**
   * Under an aggregate a candidate is only a guess, so on a large plan the facts alone are asked.
   */
  private boolean suffices(Preconditions candidate, Hazard hazard) {
    if (candidate.isEmpty()) {
      return false;
    }
    List<Rel> nodes = Plans.nodes(hazard.context());
    boolean factsOnly =
        nodes.size() > SMALL_PLAN
            && nodes.stream().anyMatch(node -> !Hazards.aggregateCalls(node).isEmpty());
    Claim claim = prover.assuming(candidate).neverRaises(hazard);
    return (factsOnly ? claim.isProvedByFacts() : claim.isProved())
        && drafts.areSatisfiable(conditions.plus(candidate));
  }

  /** From the weakest to the strongest. */
  private Stream<Supplier<Preconditions>> candidates(Hazard hazard) {
    if (hazard instanceof SubqueryHazard) {
      return Stream.of(() -> oneRow(((SubqueryHazard) hazard).culprit().plan()));
    }
    Optional<Expr> condition =
        hazard instanceof CallHazard ? ((CallHazard) hazard).condition() : Optional.empty();
    List<Expr> deciding =
        hazard.kind() == FaultKind.DIVISION_BY_ZERO
            ? hazard.operands().subList(1, 2)
            : hazard.operands();
    List<Lineage.Leaf> leaves =
        new Lineage(hazard.context(), prover.knowledge()).trace(deciding).leaves;
    List<Supplier<Preconditions>> all = new ArrayList<>();
    if (hazard.kind() == FaultKind.OVERFLOW && hazard.type().isFloating()) {
      all.add(() -> neitherTinyNorHuge(leaves));
    }
    condition.ifPresent(
        raises ->
            all.addAll(
                List.of(
                    () -> excluding(raises, hazard, true, false),
                    () -> excluding(raises, hazard, false, false))));
    all.addAll(drafts.guesses(leaves));
    condition.ifPresent(raises -> all.add(() -> excluding(raises, hazard, true, true)));
    return all.stream();
  }

  /**
   * The fault's own condition, negated and moved to the tables. Its last test is the clause, and
   * the others say where.
   */
  private Preconditions excluding(
      Expr raises, Hazard hazard, boolean skipNulls, boolean stopAtModels) {
    List<Expr> tests = Exprs.conjuncts(raises);
    List<Expr> real = Lists.filter(tests, test -> !Exprs.isCall(Exprs.not(test), "is_null"));
    if (real.isEmpty()) {
      return Preconditions.NONE;
    }
    Expr core = real.get(real.size() - 1);
    List<Expr> others = Lists.filter(tests, test -> test != core);
    List<Pushdown.Pushed> pushed =
        stopAtModels
            ? Pushdown.toInputs(hazard.context(), List.of(core), others, prover.knowledge())
            : Pushdown.of(hazard.context(), List.of(core), others, prover.knowledge());
    return Drafts.all(
        Lists.map(
            Lists.filter(pushed, each -> !Plans.columnsOf(each.exprs.get(0)).isEmpty()),
            each ->
                skipNulls
                    ? drafts.unlessNull(
                        each.table, Drafts.opposite(each.exprs.get(0)), each.filters)
                    : drafts.read(
                        each.table, "(" + each.exprs.get(0) + ") IS NOT TRUE", each.filters)));
  }

  private Preconditions neitherTinyNorHuge(List<Lineage.Leaf> leaves) {
    List<Lineage.Leaf> floating = Lists.filter(leaves, leaf -> leaf.column().type().isFloating());
    return Drafts.all(
        Lists.flatMap(
            floating,
            leaf -> {
              Column column = leaf.column();
              String exponent = column.type().is(Type.Kind.FLOAT) ? "15" : "100";
              return List.of(
                  drafts.read(
                      leaf.table(),
                      "abs(" + column + ") >= 1e-" + exponent + " where " + column + " <> 0"),
                  drafts.read(
                      leaf.table(),
                      column + " BETWEEN -1e" + exponent + " AND 1e" + exponent,
                      List.of(Exprs.isNotNull(column))));
            }));
  }

  /** A key on the columns by which a subquery looks its row up. */
  private Preconditions oneRow(Rel plan) {
    Rel rows = plan;
    while (rows instanceof Project || rows instanceof Sort) {
      rows = rows.inputs().get(0);
    }
    List<Expr> key = new ArrayList<>();
    Set<Column> own = new HashSet<>(rows.columns());
    for (Expr test :
        rows instanceof Filter ? Exprs.conjuncts(((Filter) rows).condition()) : List.<Expr>of()) {
      if (Exprs.isCall(test, "=") && !own.containsAll(Plans.columnsOf(test))) {
        key.addAll(Lists.filter(test.operands(), side -> own.containsAll(Plans.columnsOf(side))));
      }
    }
    List<Expr> present = Lists.map(key, Exprs::isNotNull);
    return Drafts.all(
        Lists.map(
            Pushdown.of(rows, key, present, prover.knowledge()),
            each ->
                drafts.read(
                    each.table,
                    key.isEmpty() ? "max_rows(1)" : "unique(" + ExprText.list(each.exprs) + ")",
                    each.filters)));
  }

  /**
   * Prints the bounds, for only the rows that reach the hazards if that is still enough, and proves
   * them.
   */
  private void writeBounds(List<Hazard> hazards) {
    Preconditions written = bounds.asText(drafts, column -> List.of());
    written =
        written.isEmpty() || drafts.areSatisfiable(conditions.plus(written))
            ? written
            : Preconditions.NONE;
    Prover under = prover.assuming(conditions.plus(written));
    List<Hazard> met = Lists.filter(hazards, hazard -> hazard.isRuledOut(under.facts()));
    if (met.stream().anyMatch(hazard -> !hazard.isRemote())) {
      met.forEach(this::collectFilters);
      Preconditions partial =
          bounds.asText(drafts, column -> filters.getOrDefault(column, List.of()));
      Prover weaker = prover.assuming(conditions.plus(partial));
      written =
          met.stream()
                  .allMatch(hazard -> weaker.neverRaises(hazard).isProved(Obligation.Stage.DIRECT))
              ? partial
              : written;
    }
    all = conditions.plus(written);
    Map<List<Clause>, Prover> provers = new HashMap<>();
    for (Hazard hazard : met) {
      Lineage.Trace trace =
          new Lineage(hazard.context(), prover.knowledge()).trace(hazard.operands());
      Set<Column> columns = new HashSet<>(Lists.map(trace.leaves, Lineage.Leaf::column));
      Preconditions relevant =
          all.filter(
              (table, clause) ->
                  clause instanceof MaxRows
                      ? trace.growsWithRows || hazard instanceof AggregateHazard
                      : !Collections.disjoint(
                          Lists.flatMap(clause.operands(), Plans::columnsOf), columns));
      Prover alone = provers.computeIfAbsent(relevant.clauses(), key -> prover.assuming(relevant));
      byHazard.put(hazard, hazard.isRuledOut(alone.facts()) ? relevant : all);
    }
  }

  /** Keeps, for each bounded column, the filters that all its hazards lie behind. */
  private void collectFilters(Hazard hazard) {
    Lineage lineage = new Lineage(hazard.context(), prover.knowledge());
    for (Column read : Lists.flatMap(hazard.operands(), Plans::columnsOf)) {
      List<Pushdown.Pushed> pushed =
          Pushdown.of(hazard.context(), List.of(read), List.of(), prover.knowledge());
      for (Lineage.Leaf leaf : lineage.leaves(read)) {
        List<Expr> own =
            pushed.size() == 1 && pushed.get(0).table == leaf.table()
                ? pushed.get(0).filters
                : List.of();
        filters.merge(leaf.column(), own, (one, other) -> Lists.filter(one, other::contains));
      }
    }
  }
}
