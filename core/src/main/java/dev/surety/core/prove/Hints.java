package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.hazard.Tie;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.witness.Obligation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds further preconditions under which a clause that is not proved would be. */
final class Hints {
  private static final int MAX_CANDIDATES = 12;

  private final Prover prover;
  private final Drafts drafts;

  Hints(Prover prover, ClauseReader reader) {
    this.prover = prover;
    this.drafts = new Drafts(prover, reader);
  }

  /** Preconditions that are proved to be enough and that still let the plan have rows; or none. */
  Preconditions toProve(Clause clause, Table subject, Rel plan) {
    Map<Column, Column> own = Plans.pair(subject.columns(), plan.columns());
    List<Expr> operands = Lists.map(clause.operands(), expr -> Plans.substitute(expr, own));
    Expr where = Plans.substitute(clause.where(), own);
    Predicate<Preconditions> suffices =
        candidate ->
            !candidate.isEmpty()
                && prover
                    .assuming(candidate)
                    .holds(clause, subject, plan)
                    .isProved(
                        clause instanceof RowCondition
                            ? Obligation.Stage.DIRECT
                            : Obligation.Stage.BUILT);
    Preconditions moved = moved(clause, plan, operands, Exprs.conjuncts(where));
    Stream<Supplier<Preconditions>> candidates =
        Stream.of(
            () -> moved,
            () -> {
              Preconditions structural = structural(clause, plan);
              return structural.isEmpty() ? structural : moved.plus(structural);
            });
    // A guess is seldom right, so it must be one that the facts alone bear out.
    Stream<Preconditions> guesses =
        Stream.of(clause)
            .filter(RowCondition.class::isInstance)
            .flatMap(
                each ->
                    drafts
                        .guesses(new Lineage(plan, prover.knowledge()).trace(operands).leaves)
                        .stream())
            .map(Supplier::get)
            .filter(
                each ->
                    !each.isEmpty()
                        && prover.assuming(each).holds(clause, subject, plan).isProvedByFacts());
    return Stream.concat(candidates.map(Supplier::get), guesses)
        .filter(each -> each.clauses().size() <= MAX_CANDIDATES && suffices.test(each))
        .map(each -> Drafts.minimal(each, suffices))
        .filter(
            each ->
                drafts.areSatisfiable(each)
                    && !prover
                        .assuming(each)
                        .isEmpty(Filter.of(plan, where))
                        .isProved(Obligation.Stage.DIRECT))
        .findFirst()
        .orElse(Preconditions.NONE);
  }

  /** The clause itself, said of the tables. */
  private Preconditions moved(Clause clause, Rel plan, List<Expr> operands, List<Expr> filters) {
    if (clause instanceof RowCondition) {
      return Drafts.all(
          Lists.map(
              Exprs.conjuncts(operands.get(0)),
              test -> move(plan, List.of(test), filters, exprs -> asClause(exprs.get(0)))));
    }
    if (clause instanceof Unique) {
      return move(plan, operands, filters, Hints::unique);
    }
    if (clause instanceof MaxRows) {
      return move(plan, operands, filters, exprs -> "max_rows(" + ((MaxRows) clause).limit() + ")");
    }
    if (clause instanceof Disjoint) {
      return move(
          plan,
          operands,
          filters,
          exprs ->
              "disjoint("
                  + ExprText.list(exprs.subList(0, 2))
                  + ")"
                  + (exprs.size() > 2
                      ? " by (" + ExprText.list(exprs.subList(2, exprs.size())) + ")"
                      : ""));
    }
    if (clause instanceof References) {
      References references = (References) clause;
      return move(
          plan,
          operands,
          filters,
          exprs -> references(exprs, references.target(), references.targetKey()));
    }
    return Preconditions.NONE;
  }

  private Preconditions move(
      Rel plan, List<Expr> exprs, List<Expr> filters, Function<List<Expr>, String> body) {
    List<Pushdown.Pushed> pushed =
        Lists.filter(
            Pushdown.of(plan, exprs, filters, prover.knowledge()),
            each ->
                prover.knowledge().isSource(each.table)
                    && each.exprs.stream().noneMatch(expr -> Plans.columnsOf(expr).isEmpty()));
    return Drafts.all(
        Lists.map(pushed, each -> drafts.read(each.table, body.apply(each.exprs), each.filters)));
  }

  /** Keys and references that would make each join a lookup, and keys that would break each tie. */
  private Preconditions structural(Clause clause, Rel plan) {
    if (clause instanceof Deterministic) {
      List<Tie> ties =
          Lists.filter(prover.openTies(plan), tie -> tie.rows() != null && !tie.keys().isEmpty());
      return Drafts.all(
          Lists.map(
              ties,
              tie ->
                  move(Objects.requireNonNull(tie.rows()), tie.keys(), List.of(), Hints::unique)));
    }
    Lineage lineage = new Lineage(plan, prover.knowledge());
    List<Preconditions> all = new ArrayList<>();
    for (Rel node : Plans.nodes(plan)) {
      if (node instanceof Join) {
        all.add(lookup((Join) node, lineage, clause));
      }
    }
    return Drafts.all(all)
        .filter((table, candidate) -> !prover.facts().proves(candidate, table, Scan.of(table)));
  }

  private Preconditions lookup(Join join, Lineage lineage, Clause wanted) {
    List<Lineage.Leaf> children = new ArrayList<>();
    List<Lineage.Leaf> parents = new ArrayList<>();
    for (Expr test :
        Lists.filter(Exprs.conjuncts(join.condition()), each -> Exprs.isCall(each, "="))) {
      int right =
          join.right().columns().containsAll(Plans.columnsOf(test.operands().get(1))) ? 1 : 0;
      Lineage.Leaf child = lineage.copiedFrom(test.operands().get(1 - right));
      Lineage.Leaf parent = lineage.copiedFrom(test.operands().get(right));
      if (child != null
          && parent != null
          && (children.isEmpty()
              || (child.table() == children.get(0).table()
                  && parent.table() == parents.get(0).table()))) {
        children.add(child);
        parents.add(parent);
      }
    }
    if (children.isEmpty()) {
      return Preconditions.NONE;
    }
    List<Expr> childKey = Lists.map(children, Lineage.Leaf::column);
    List<Expr> parentKey = Lists.map(parents, Lineage.Leaf::column);
    Preconditions atMostOne = drafts.read(parents.get(0).table(), unique(parentKey));
    Preconditions atLeastOne =
        drafts
            .read(children.get(0).table(), references(childKey, parents.get(0).table(), parentKey))
            .plus(
                drafts.read(children.get(0).table(), "not_null(" + ExprText.list(childKey) + ")"));
    if (wanted instanceof RowCondition) {
      return join.kind() == Join.Kind.INNER ? Preconditions.NONE : atLeastOne;
    }
    return wanted instanceof SameCount ? atMostOne.plus(atLeastOne) : atMostOne;
  }

  private static String asClause(Expr condition) {
    Expr opposite = Exprs.not(condition);
    boolean notNull =
        Exprs.isCall(opposite, "is_null") && opposite.operands().get(0) instanceof Column;
    return notNull ? "not_null(" + opposite.operands().get(0) + ")" : condition.toString();
  }

  private static String unique(List<Expr> key) {
    return "unique(" + ExprText.list(key) + ")";
  }

  private static String references(List<Expr> key, Table target, List<Expr> targetKey) {
    String name =
        String.join(".", Lists.map(List.of(target.name().split("\\.", -1)), Names::quoteIfNeeded));
    return (key.size() == 1 ? key.get(0) : "(" + ExprText.list(key) + ")")
        + " references "
        + name
        + "("
        + ExprText.list(targetKey)
        + ")";
  }
}
