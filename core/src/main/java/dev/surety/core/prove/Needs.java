package dev.surety.core.prove;

import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.hazard.AggregateHazard;
import dev.surety.core.hazard.CallHazard;
import dev.surety.core.hazard.Hazard;
import dev.surety.core.hazard.SubqueryHazard;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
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

  /** Bounds that spare the rows which are filtered out may take a solver call for each hazard. */
  private static final int MAX_FILTERED = 40;

  private final Prover prover;
  private final Drafts drafts;
  private final Map<Hazard, Preconditions> byHazard = new HashMap<>();
  private final Bounds bounds = new Bounds();
  private final Map<Column, List<Expr>> filters = new HashMap<>();
  private final Map<Rel, Lineage> lineages = new HashMap<>();
  private final Map<List<Object>, Bounds> boundsByShape = new HashMap<>();
  private final Set<Column> constrained = new HashSet<>();
  private Preconditions conditions = Preconditions.NONE;
  @Nullable private Prover soFar;
  private Preconditions all = Preconditions.NONE;

  Needs(Prover prover, ClauseReader reader, List<Hazard> hazards) {
    this.prover = prover;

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

  /** Those of {@link #all} that are about a hazard, or null if they do not rule it out. */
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

    List<Lineage.Leaf> leaves = lineage(hazard).trace(hazard.operands()).leaves;
    boolean touched =
        hazard instanceof AggregateHazard
            || leaves.isEmpty()
            || leaves.stream().anyMatch(leaf -> constrained.contains(leaf.column()));
    leaves.forEach(leaf -> constrained.add(leaf.column()));
    if (touched && hazard.isRuledOut(soFar().facts())) {
      return false;
    }
    Bounds found = isAboutSize(hazard) ? boundsFor(hazard) : null;
    if (found == null || (found.overridesDeclared(prover) && !hazard.isRemote())) {
      Optional<Preconditions> condition =
          candidates(hazard).map(Supplier::get).filter(each -> suffices(each, hazard)).findFirst();
      if (condition.isPresent()) {
        Preconditions fewest = Drafts.minimal(condition.get(), each -> suffices(each, hazard));
        conditions = conditions.plus(fewest);
        byHazard.put(hazard, fewest);
        soFar = null;
        return true;
      }
    }
    found = found != null || isAboutSize(hazard) ? found : boundsFor(hazard);
    if (found != null) {
      bounds.tighten(found);
      soFar = null;
    }
    return false;
  }

  private Lineage lineage(Hazard hazard) {
    return lineages.computeIfAbsent(
        hazard.context(), context -> new Lineage(context, prover.knowledge()));
  }

  private Prover soFar() {
    if (soFar == null) {
      soFar = prover.assuming(conditions.plus(bounds.asClauses()));
    }
    return soFar;
  }

  /**
   * A model may do one thing to each of many like columns, and then the same bounds serve for all.
   */
  @Nullable
  private Bounds boundsFor(Hazard hazard) {
    Lineage lineage = lineage(hazard);
    List<Lineage.Leaf> leaves = lineage.trace(hazard.operands()).leaves;
    Object operation =
        hazard instanceof CallHazard ? shape((Expr) hazard.culprit(), lineage, leaves) : hazard;
    List<Object> shape = List.of(hazard.context(), hazard.kind(), operation);
    Bounds like = boundsByShape.get(shape);
    if (like != null) {
      return like.movedTo(leaves);
    }
    Bounds found = Bounds.find(hazard, lineage, prover.assuming(conditions));
    if (found != null) {
      boundsByShape.put(shape, found);
    }
    return found;
  }

  /**
   * An expression with each copied column replaced by its place among the leaves and what is known
   * of it.
   */
  private Object shape(Expr expr, Lineage lineage, List<Lineage.Leaf> leaves) {
    if (expr instanceof Call || expr instanceof Cast) {
      return List.of(
          expr instanceof Call ? ((Call) expr).name() : "cast",
          expr.type(),
          Lists.map(expr.operands(), operand -> shape(operand, lineage, leaves)));
    }
    Lineage.Leaf leaf = lineage.copiedFrom(expr);
    return leaf == null
        ? expr
        : List.of(
            Lists.map(leaves, Lineage.Leaf::column).indexOf(leaf.column()),
            prover.facts().ofTable(leaf.table()).values(leaf.column()));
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
            && nodes.stream().anyMatch(node -> !Plans.aggregateCalls(node).isEmpty());
    Claim claim = prover.assuming(candidate).neverRaises(hazard);
    return (factsOnly ? claim.isProvedByFacts() : claim.isProved())
        && drafts.areSatisfiable(conditions.plus(candidate));
  }

  /** From the weakest to the strongest. */
  private Stream<Supplier<Preconditions>> candidates(Hazard hazard) {
    if (hazard instanceof SubqueryHazard) {
      return Stream.of(() -> oneRow(((SubqueryHazard) hazard).culprit().plan()));
    }
    Optional<Expr> condition = hazard.condition();
    List<Expr> deciding =
        hazard.kind() == FaultKind.DIVISION_BY_ZERO
            ? hazard.operands().subList(1, 2)
            : hazard.operands();
    List<Lineage.Leaf> leaves = lineage(hazard).trace(deciding).leaves;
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
    if (met.stream().anyMatch(hazard -> !hazard.isRemote()) && met.size() <= MAX_FILTERED) {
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
    Map<Column, Preconditions> byColumn = new HashMap<>();
    all.asMap()
        .forEach(
            (table, clauses) ->
                clauses.forEach(
                    clause ->
                        Lists.flatMap(clause.operands(), Plans::columnsOf)
                            .forEach(
                                column ->
                                    byColumn.merge(
                                        column,
                                        Preconditions.of(table, clause),
                                        Preconditions::plus))));
    Preconditions rowLimits = all.filter((table, clause) -> clause instanceof MaxRows);
    for (Hazard hazard : met) {
      Lineage.Trace trace = lineage(hazard).trace(hazard.operands());
      Preconditions own =
          Drafts.all(
              Lists.map(
                  trace.leaves, leaf -> byColumn.getOrDefault(leaf.column(), Preconditions.NONE)));
      own = trace.growsWithRows || hazard instanceof AggregateHazard ? own.plus(rowLimits) : own;
      byHazard.put(hazard, own.isEmpty() ? all : own);
    }
  }

  /** Keeps, for each bounded column, the filters that all its hazards lie behind. */
  private void collectFilters(Hazard hazard) {
    Lineage lineage = lineage(hazard);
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
