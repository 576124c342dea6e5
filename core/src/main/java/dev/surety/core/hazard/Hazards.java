package dev.surety.core.hazard;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.facts.Facts;
import dev.surety.core.facts.GroupingSetsExpansion;
import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds every place where a plan may raise under the reference semantics, with what guards it.
 *
 * <p>Each place is judged on the assumption that nothing before it raised, which is sound because
 * the first to raise is itself among the places.
 */
public final class Hazards {
  private final Facts facts;
  private final List<Hazard> found = new ArrayList<>();
  private final Set<Cte> visitedCtes = new HashSet<>();

  private Hazards(Facts facts) {
    this.facts = facts;
  }

  /** The hazards of a plan, apart from those that the types of their operands rule out. */
  public static List<Hazard> of(Rel plan, Facts facts) {
    Hazards hazards = new Hazards(facts);
    hazards.visit(plan, Surroundings.NONE);
    return List.copyOf(hazards.found);
  }

  private void visit(Rel node, Surroundings around) {
    if (node instanceof CteScan && visitedCtes.add(((CteScan) node).cte())) {
      visit(((CteScan) node).cte().plan(), Surroundings.NONE);
    }
    if (node instanceof GroupingSets) {
      visit(GroupingSetsExpansion.expand((GroupingSets) node), around);
    } else if (node instanceof Recursion) {
      visit(((Recursion) node).anchor(), around);
      visit(((Recursion) node).step(), around.inStepOf((Recursion) node));
    } else if (node instanceof Join || node instanceof AsOfJoin) {
      Rel left = node.inputs().get(0);
      Rel right = node.inputs().get(1);
      visit(left, around);
      visit(right, around.within(left, false));
      node.expressions()
          .forEach(
              expr ->
                  visit(
                      expr,
                      new Place(Join.of(Join.Kind.INNER, left, right, Literal.TRUE), true, around),
                      List.of()));
    } else {
      node.inputs().forEach(input -> visit(input, around));
      Place place =
          new Place(
              node.inputs().isEmpty() ? Values.oneRow() : node.inputs().get(0),
              node instanceof Filter,
              around);
      node.expressions().forEach(expr -> visit(expr, place, List.of()));
      Plans.aggregateCalls(node).forEach(call -> addAggregate(node, call, around));
      if (node instanceof Series) {
        Series series = (Series) node;
        found.add(
            new SeriesHazard(
                series,
                place.reach(SeriesHazard.suspect(series), List.of()),
                around.asWritten(series)));
      }
    }
  }

  private void addAggregate(Rel node, AggregateCall call, Surroundings around) {
    Rel possible = around.relaxed(node, false);
    facts
        .possibleFault(possible, call)
        .ifPresent(
            kind -> found.add(new AggregateHazard(kind, call, possible, around.asWritten(node))));
  }

  private void visit(Expr expr, Place place, List<Expr> guards) {
    if (expr instanceof Case) {
      visitCase((Case) expr, place, guards);
    } else if (expr instanceof Subquery) {
      Subquery subquery = (Subquery) expr;
      subquery.operands().forEach(operand -> visit(operand, place, List.of()));
      visit(subquery.plan(), place.around.within(place.input, place.isFilter));
      if (subquery.kind() == Subquery.Kind.SCALAR) {
        found.add(new SubqueryHazard(subquery, place.reach(subquery, List.of())));
      }
    } else {
      expr.operands().forEach(operand -> visit(operand, place, guards));
      if (Catalogue.canRaise(expr)) {
        addFaults(expr, place, guards);
      }
    }
  }

  private void addFaults(Expr expr, Place place, List<Expr> guards) {
    Rule rule = Catalogue.rule(expr);
    boolean divides =
        rule.faults().stream().anyMatch(fault -> fault.kind() == FaultKind.DIVISION_BY_ZERO);
    for (Fault fault : rule.faults()) {
      List<Expr> own = new ArrayList<>(guards);
      if (divides && fault.kind() == FaultKind.OVERFLOW && expr.type().isFloating()) {
        // Zero is the other fault. Without it, a divisor that was a DECIMAL is known not to be
        // tiny.
        Expr divisor = expr.operands().get(1);
        own.add(Exprs.compare("<>", divisor, Literal.of(divisor.type(), 0)));
      }
      found.add(new CallHazard(expr, place.input, rule, fault, place.reach(expr, own)));
    }
  }

  private void visitCase(Case expr, Place place, List<Expr> guards) {
    List<Expr> passed = new ArrayList<>(guards);
    for (int i = 0; i < expr.conditions().size(); i++) {
      Expr condition = expr.conditions().get(i);
      visit(condition, place, passed);
      passed.add(condition);
      visit(expr.results().get(i), place, passed);
      passed.set(passed.size() - 1, Exprs.isNotTrue(condition));
    }
    visit(expr.otherwise(), place, passed);
  }

  /** Where a node evaluates its expressions. */
  private static final class Place {
    final Rel input;
    final boolean isFilter;
    final Surroundings around;

    Place(Rel input, boolean isFilter, Surroundings around) {
      this.input = input;
      this.isFilter = isFilter;
      this.around = around;
    }

    Reach reach(Expr expr, List<Expr> guards) {
      if (isConstant(expr)) {
        Rel once = Values.oneRow();
        return new Reach(once, forReplay -> once);
      }
      Expr guard = Exprs.and(guards);
      Set<Column> read = Plans.columnsOf(Call.of("row", Type.BOOLEAN, expr, guard));
      return new Reach(
          Filter.of(around.asWritten(input, read), guard),
          forReplay -> Filter.of(around.possible(input, isFilter, read, forReplay), guard));
    }

    /** Engines evaluate a constant once, even if no row needs it. So too a subquery of its own. */
    private static boolean isConstant(Expr expr) {
      return Plans.columnsOf(expr).isEmpty() && (expr instanceof Subquery || isFixed(expr));
    }

    /** DuckDB never evaluates {@code error} ahead of its row, so a CASE does guard that. */
    private static boolean isFixed(Expr expr) {
      return !(expr instanceof Subquery)
          && !Exprs.isCall(expr, "error")
          && Catalogue.determinism(expr) != Determinism.VOLATILE
          && expr.operands().stream().allMatch(Place::isFixed);
    }
  }
}
