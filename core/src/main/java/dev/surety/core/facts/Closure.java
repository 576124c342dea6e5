package dev.surety.core.facts;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.value.ValueSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What else two rows must agree on, if they agree on some expressions.
 *
 * <p>Each expression has two statements: that it is equal on both rows, and that it is identical.
 * For most types they are one. Dependencies, functions and injective functions are rules between
 * statements, and a question is answered by forward chaining, in linear time.
 */
final class Closure {
  /** A call with more operands is not asked whether it is injective in each. */
  private static final int MAX_OPERANDS = 16;

  private final RelationFacts rows;
  private final Map<Expr, Integer> statements = new HashMap<>();
  private final List<Statement> all = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Integer> axioms = new ArrayList<>();

  Closure(RelationFacts rows) {
    this.rows = rows;
    for (Dependency each : Lists.concat(rows.dependencies, rows.equalities().dependencies())) {
      if (rows.row.holds(each.guard)) {
        addStep(statements(each.from, each.exact), statements(each.to, each.exact));
      }
    }
    if (rows.rowBound <= 1) {
      axioms.add(equal(rows.identity));
    }
  }

  /** Whether two rows that are equal on {@code from} are equal on {@code to}. */
  boolean determines(Collection<? extends Expr> from, Expr to) {
    int goal = equal(to);
    return follow(from).get(goal);
  }

  /** A test of whether a column is identical on any two rows that are equal on {@code from}. */
  Predicate<Column> fixedBy(Collection<? extends Expr> from) {
    BitSet reached = follow(from);
    return column -> statements.containsKey(column) && reached.get(identical(column));
  }

  /** A test of whether agreeing on a column can help to show that two rows are one. */
  Predicate<Column> helpsToIdentify() {
    BitSet seen = new BitSet();
    BitSet seenSteps = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(equal(rows.identity)));
    while (!pending.isEmpty()) {
      int statement = pending.pop();
      if (!seen.get(statement)) {
        seen.set(statement);
        for (int step : all.get(statement).concludedBy) {
          if (!seenSteps.get(step)) {
            seenSteps.set(step);
            pending.addAll(steps.get(step).premises);
          }
        }
      }
    }
    return column -> statements.containsKey(column) && seen.get(equal(column));
  }

  private BitSet follow(Collection<? extends Expr> from) {
    Deque<Integer> pending = new ArrayDeque<>(statements(from, false));
    pending.addAll(axioms);
    BitSet reached = new BitSet();
    int[] met = new int[steps.size()];
    while (!pending.isEmpty()) {
      int statement = pending.pop();
      if (!reached.get(statement)) {
        reached.set(statement);
        for (int step : all.get(statement).premiseOf) {
          if (++met[step] == steps.get(step).premises.size()) {
            pending.addAll(steps.get(step).conclusions);
          }
        }
      }
    }
    return reached;
  }

  private List<Integer> statements(Collection<? extends Expr> exprs, boolean exact) {
    return Lists.map(exprs, expr -> exact ? identical(expr) : equal(expr));
  }

  private int identical(Expr expr) {
    return equal(expr) + (expr.type().equalMeansIdentical() ? 0 : 1);
  }

  private int equal(Expr expr) {
    Integer known = statements.get(expr);
    if (known != null) {
      return known;
    }
    int equal = all.size();
    statements.put(expr, equal);
    all.add(new Statement());
    if (!expr.type().equalMeansIdentical()) {
      all.add(new Statement());
      addStep(List.of(equal + 1), List.of(equal));
    }
    addStructure(expr);
    return equal;
  }

  private void addStructure(Expr expr) {
    if (expr instanceof Literal || (expr instanceof Column && !rows.owns((Column) expr))) {
      axioms.add(identical(expr));
      return;
    }
    boolean single = rows.row.values(expr).single() != null;
    if (single) {
      axioms.add(equal(expr));
    }
    if (!(expr instanceof Column) && Terms.isFunction(expr)) {
      addStep(statements(expr.operands(), !respectsEquality(expr)), List.of(identical(expr)));
      // A set of values leaves out the rows that would raise, and a CASE lets those through.
      if (!single && !(expr instanceof Case) && expr.operands().size() <= MAX_OPERANDS) {
        addInverses(expr);
      }
    }
  }

  private static boolean respectsEquality(Expr expr) {
    return Exprs.isCall(expr, "is_null")
        || (expr instanceof Call && Exprs.COMPARISONS.contains(((Call) expr).name()));
  }

  private void addInverses(Expr expr) {
    Rule rule = Catalogue.rule(expr);
    List<ValueSet> sets = Lists.map(expr.operands(), rows.row::values);
    List<ValueSet> present = Lists.map(sets, set -> set.withNull(false));
    long nullable = sets.stream().filter(ValueSet::mayBeNull).count();
    if (present.stream().anyMatch(ValueSet::isEmpty)
        || (nullable > 0 && rule.nulls() == Rule.Nulls.CUSTOM)) {
      return;
    }
    for (int i = 0; i < sets.size(); i++) {
      // A NULL result must point to this operand alone.
      if (nullable == (sets.get(i).mayBeNull() ? 1 : 0)
          && !(expr.operands().get(i) instanceof Literal)
          && rule.isInjective(i, present)
          && !Catalogue.transfer(expr, present).mayBeNull()) {
        List<Integer> premises = new ArrayList<>(statements(expr.operands(), true));
        premises.set(i, equal(expr));
        addStep(premises, List.of(equal(expr.operands().get(i))));
      }
    }
  }

  private void addStep(List<Integer> premises, List<Integer> conclusions) {
    if (premises.isEmpty()) {
      axioms.addAll(conclusions);
      return;
    }
    int step = steps.size();
    steps.add(new Step(premises, conclusions));
    premises.forEach(statement -> all.get(statement).premiseOf.add(step));
    conclusions.forEach(statement -> all.get(statement).concludedBy.add(step));
  }

  private static final class Statement {
    final List<Integer> premiseOf = new ArrayList<>();
    final List<Integer> concludedBy = new ArrayList<>();
  }

  private static final class Step {
    final List<Integer> premises;
    final List<Integer> conclusions;

    Step(List<Integer> premises, List<Integer> conclusions) {
      this.premises = premises;
      this.conclusions = conclusions;
    }
  }
}
