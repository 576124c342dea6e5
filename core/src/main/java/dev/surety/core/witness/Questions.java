package dev.surety.core.witness;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.facts.Facts;
import dev.surety.core.function.ExprEncoder;
import dev.surety.core.function.Fault;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Budget;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * The things that the solver is asked. Each is put as a goal that describes rows which disprove it,
 * so it holds if the goal cannot be met.
 */
public final class Questions {
  /** Beyond this, showing that no more rows fit takes a solver too long. */
  private static final int MAX_PIGEONS = 8;

  private static final int MAX_ORIGINS = 3;

  private final Knowledge knowledge;
  private final Facts facts;
  private final boolean trustsFacts;

  private final Budget budget;

  public Questions(Knowledge knowledge, Facts facts, Budget budget) {
    this(knowledge, facts, budget, true);
  }

  private Questions(Knowledge knowledge, Facts facts, Budget budget, boolean trustsFacts) {
    this.knowledge = knowledge;
    this.facts = facts;
    this.budget = budget;
    this.trustsFacts = trustsFacts;
  }

  /** The same questions, with the first tier's sets of values left to the solver to find again. */
  public Questions withoutFacts() {
    return new Questions(knowledge, facts, Budget.FULL, false);
  }

  public boolean trustsFacts() {
    return trustsFacts;
  }

  /**
   * The ways to prove a clause of a plan, whose columns match the subject's by position. Any one
   * way will do, and it needs all its obligations.
   */
  public List<List<Obligation>> clause(Clause clause, Table subject, Rel plan) {
    List<Assignment> renames = Lists.zip(subject.columns(), plan.columns(), Assignment::new);
    Rel rows = subject.columns().equals(plan.columns()) ? plan : new Project(plan, renames);
    if (clause instanceof SameCount) {
      return sameCount((SameCount) clause, rows);
    }
    boolean askable =
        !(clause instanceof Deterministic
            || clause instanceof Unsupported
            || (clause instanceof MaxRows && ((MaxRows) clause).limit() >= MAX_PIGEONS));
    return askable
        ? List.of(List.of(about(rows, relation -> breach(clause, subject, relation))))
        : List.of();
  }

  private static Term breach(Clause clause, Table subject, Relation relation) {
    ClauseTerms terms = new ClauseTerms(clause, relation::on);
    Row row = relation.arbitrary();
    if (clause instanceof MaxRows) {
      return terms.breaksAlone(row).or(tooMany(terms, row, ((MaxRows) clause).limit()));
    }
    boolean takesTwo = clause instanceof Unique || clause instanceof Disjoint;
    BiFunction<Row, Row, Term> breaks =
        (first, second) ->
            terms.breaksAlone(first).or(breaksWithOthers(clause, subject, terms, first, second));
    Row other = takesTwo ? relation.arbitrary() : row;
    assumeEarliest(row, other, breaks);
    return breaks.apply(row, other);
  }

  private static Term breaksWithOthers(
      Clause clause, Table subject, ClauseTerms terms, Row row, Row second) {
    if (clause instanceof Unique) {
      return terms.collide(clause.operands(), row, second);
    }
    if (clause instanceof Disjoint) {
      return terms.overlap((Disjoint) clause, row, second);
    }
    if (!(clause instanceof References)) {
      return Term.FALSE;
    }
    References references = (References) clause;
    Relation relation = row.relation();
    Relation target =
        references.target() == subject
            ? relation
            : relation.encoding.table(references.target(), Place.WHOLE);
    Search parent =
        new Search(
            target,
            new Object(),
            List.of(),
            other -> terms.isParent(references, target.on(other), row));
    return terms.needsParent(row).and(parent.found.not());
  }

  /**
   * Induction over a recursive CTE: if any rows break a clause, then some do while none from
   * earlier rounds do.
   */
  private static void assumeEarliest(Row first, Row second, BiFunction<Row, Row, Term> breaks) {
    Relation relation = first.relation();
    RecursionRelation recursion = RecursionRelation.under(relation);
    if (recursion == null) {
      return;
    }
    BiConsumer<Row, Row> hypothesis =
        (one, other) -> {
          Term earlier =
              recursion
                  .round(one)
                  .plus(recursion.round(other))
                  .lt(recursion.round(first).plus(recursion.round(second)));
          relation.formula.axiom(
              earlier.implies(
                  breaks.apply(relation.row(one.handle()), relation.row(other.handle())).not()));
        };
    relation.encoding.agenda.forAll(
        recursion,
        one -> {
          List<Row> partners = first == second ? List.of(one) : recursion.described();
          partners.stream()
              .filter(other -> one.depth() == 1 && other.depth() == 1)
              .forEach(other -> hypothesis.accept(one, other));
        });
  }

  private static Term tooMany(ClauseTerms terms, Row first, long limit) {
    List<Row> rows = new ArrayList<>(List.of(first));
    List<Term> conditions = new ArrayList<>(List.of(terms.applies(first)));
    while (rows.size() <= limit) {
      Row next = first.relation().arbitrary();
      rows.forEach(earlier -> conditions.add(terms.collide(List.of(), earlier, next)));
      rows.add(next);
    }
    return Term.all(conditions);
  }

  /**
   * Two bags have one size if each row of one has its own row of the other behind it, and none is
   * left over.
   */
  private List<List<Obligation>> sameCount(SameCount clause, Rel plan) {
    int ways;
    try {
      Relation probe = encoding(false).relation(plan);
      ways = Math.min(MAX_ORIGINS, probe.origins(probe.arbitrary(), clause.other()).size());
    } catch (Formula.TooLarge e) {
      return List.of();
    }
    List<List<Obligation>> proofs = new ArrayList<>();
    for (int i = 0; i < ways; i++) {
      OriginMap map = new OriginMap(clause, i);
      proofs.add(List.of(about(plan, map::notOneToOne), about(plan, map::losesARow)));
    }
    return proofs;
  }

  /** That a plan has no row. */
  public Obligation empty(Rel plan) {
    return about(plan, relation -> relation.arbitrary().exists());
  }

  /**
   * That no row of the context has operands, which did not raise, on which {@code expr} raises this
   * fault.
   */
  public Obligation neverRaises(Rel context, Expr expr, Fault fault) {
    return about(
        context,
        relation -> {
          Row row = relation.arbitrary();
          ExprEncoder encoder = relation.on(row);
          return Term.all(
              row.exists(),
              Term.any(Lists.map(expr.operands(), encoder::raises)).not(),
              encoder.site(expr).raises(fault));
        });
  }

  /**
   * That two rows which agree on {@code keys} agree on {@code values} too, or, for null, are one.
   */
  public Obligation determines(Rel plan, List<Expr> keys, @Nullable List<Expr> values) {
    return about(
        plan,
        relation -> {
          Row first = relation.arbitrary();
          Row second = relation.arbitrary();
          Term differ =
              values == null
                  ? Term.TRUE
                  : Row.equal(relation.key(first, values), relation.key(second, values)).not();
          return Term.all(
              first.exists(),
              second.exists(),
              first.isSameRow(second).not(),
              Row.equal(relation.key(first, keys), relation.key(second, keys)),
              differ);
        });
  }

  /** That no row of a table can meet the clauses that are assumed of it. */
  public Obligation unsatisfiable(Table table) {
    return new Obligation(
        this::encoding,
        encoding -> {
          TableRelation relation = encoding.table(table, Place.WHOLE);
          Row row = relation.arbitrary();
          relation.stateAll(row);
          return row.exists();
        },
        budget);
  }

  private Encoding encoding(boolean shallow) {
    return new Encoding(knowledge, facts, budget, trustsFacts, shallow);
  }

  private Obligation about(Rel plan, Function<Relation, Term> goal) {
    return new Obligation(this::encoding, encoding -> goal.apply(encoding.relation(plan)), budget);
  }

  /** One way to map the rows of a plan to the rows of a table behind them. */
  private static final class OriginMap {
    private final SameCount clause;
    private final int way;

    OriginMap(SameCount clause, int way) {
      this.clause = clause;
      this.way = way;
    }

    private Origin origin(Row row) {
      return row.relation().origins(row, clause.other()).stream()
          .skip(way)
          .findFirst()
          .orElseThrow(Formula.TooLarge::new);
    }

    private Row behind(Row row) {
      return row.relation().encoding.table(clause.other(), Place.WHOLE).row(origin(row).handle);
    }

    Term notOneToOne(Relation relation) {
      ClauseTerms terms = new ClauseTerms(clause, relation::on);
      Row first = relation.arbitrary();
      Row second = relation.arbitrary();
      Term mismatched = first.isSameRow(second).ne(behind(first).isSameRow(behind(second)));
      return terms
          .breaksAlone(first)
          .or(
              terms
                  .applies(first)
                  .and(origin(first).present.not().or(terms.applies(second).and(mismatched))));
    }

    Term losesARow(Relation relation) {
      ClauseTerms terms = new ClauseTerms(clause, relation::on);
      Row lost = relation.encoding.table(clause.other(), Place.WHOLE).arbitrary();
      relation.encoding.agenda.forAll(
          relation,
          row ->
              relation.formula.axiom(
                  Term.all(terms.applies(row), origin(row).present, behind(row).isSameRow(lost))
                      .not()));
      return lost.exists();
    }
  }
}
