package dev.surety.core.facts;

import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.annotation.Nullable;

/**
 * Evaluates expressions on sets of values, forwards and backwards. What it is told to assume goes
 * into a layer of its own over the facts that it started from. Expressions must name no alias.
 */
final class Narrowing {
  /** How deeply alternatives are explored inside alternatives. Each level multiplies the cost. */
  private static final int EFFORT = 3;

  private final RowFacts base;
  @Nullable private final Narrowing parent;
  private final Map<Expr, ValueSet> found = new LinkedHashMap<>();
  private Set<Column> changed = new HashSet<>();
  private boolean impossible;

  Narrowing(RowFacts base) {
    this.base = base;
    this.parent = null;
    this.impossible = base.impossible;
  }

  private Narrowing(Narrowing parent) {
    this.base = parent.base;
    this.parent = parent;
    this.impossible = parent.impossible;
  }

  /** A further layer, which leaves this one as it is. */
  Narrowing fork() {
    return new Narrowing(this);
  }

  boolean isImpossible() {
    return impossible;
  }

  Map<Expr, ValueSet> found() {
    return found;
  }

  boolean hasChanged(Column column) {
    return changed.contains(column);
  }

  /** The columns of which something was learnt since the last call. */
  Set<Column> takeChanged() {
    Set<Column> taken = changed;
    changed = new HashSet<>();
    return taken;
  }

  /** The set kept for just this expression, if there is one. */
  @Nullable
  ValueSet recorded(Expr expr) {
    ValueSet set = found.get(expr);
    if (set != null) {
      return set;
    }
    return parent == null ? base.sets.get(expr) : parent.recorded(expr);
  }

  /** The facts of a plan that may read this row's columns. */
  RelationFacts nested(Rel plan) {
    return base.analysis.facts().nested(plan, column -> values(base.root(column)));
  }

  ValueSet values(Expr expr) {
    return values(expr, EFFORT);
  }

  private ValueSet values(Expr expr, int effort) {
    if (impossible) {
      return ValueSet.none(expr.type());
    }
    if (expr instanceof Literal) {
      return ValueSet.of((Literal) expr);
    }
    ValueSet recorded = recorded(expr);
    if (expr instanceof Column) {
      return recorded == null ? base.analysis.outer((Column) expr) : recorded;
    }
    ValueSet computed =
        expr instanceof Case
            ? caseValues((Case) expr, effort)
            : transfer(expr, operandValues(expr, effort));
    return recorded == null ? computed : computed.intersect(recorded);
  }

  private List<ValueSet> operandValues(Expr expr, int effort) {
    return Lists.map(expr.operands(), operand -> values(operand, effort));
  }

  private ValueSet transfer(Expr expr, List<ValueSet> operands) {
    if (expr instanceof Subquery) {
      Subquery subquery = (Subquery) expr;
      return Subqueries.values(subquery, operands, nested(subquery.plan()));
    }
    return Orderings.narrow(expr, operands, Catalogue.transfer(expr, operands), this);
  }

  private ValueSet caseValues(Case expr, int effort) {
    List<ValueSet> results = new ArrayList<>();
    forEachBranch(expr, effort, (row, result) -> results.add(row.values(result, effort)));
    return results.stream().reduce(ValueSet.none(expr.type()), ValueSet::union);
  }

  /** Visits each result that may be chosen, with a fork that holds only the rows that choose it. */
  private void forEachBranch(Case expr, int effort, BiConsumer<Narrowing, Expr> action) {
    Narrowing rest = fork();
    for (int i = 0; i < expr.conditions().size() && !rest.impossible; i++) {
      Narrowing taken = rest.fork();
      if (effort > 0) {
        taken.assume(expr.conditions().get(i), Sets.TRUE, effort - 1);
      }
      if (!taken.impossible) {
        action.accept(taken, expr.results().get(i));
      }
      if (effort > 0) {
        rest.assume(expr.conditions().get(i), Sets.NOT_TRUE, effort - 1);
      }
    }
    if (!rest.impossible) {
      action.accept(rest, expr.otherwise());
    }
  }

  /** Keeps the rows on which the expression, without raising, gives a value in the set. */
  void assume(Expr expr, ValueSet set) {
    assume(expr, set, EFFORT);
  }

  private void assume(Expr expr, ValueSet set, int effort) {
    if (impossible) {
      return;
    }
    if (expr instanceof Column || expr instanceof Literal || expr instanceof Subquery) {
      record(expr, values(expr, effort).intersect(set));
    } else if (expr instanceof Case) {
      assumeCase((Case) expr, set, effort);
    } else if (Exprs.isCall(expr, "and") || Exprs.isCall(expr, "or")) {
      assumeConnective((Call) expr, set, effort);
    } else {
      assumeCall(expr, set, effort);
    }
  }

  /** Keeps the rows on which the condition is not TRUE, and those on which all the sets hold. */
  void assumeIf(Expr condition, Map<Expr, ValueSet> then) {
    Narrowing unmet = fork();
    unmet.assume(condition, Sets.NOT_TRUE);
    Narrowing met = fork();
    met.assume(condition, Sets.TRUE);
    then.forEach(met::assume);
    Alternatives cases = new Alternatives();
    cases.add(unmet);
    cases.add(met);
    cases.conclude();
  }

  private void assumeCase(Case expr, ValueSet set, int effort) {
    if (effort > 0) {
      Alternatives branches = new Alternatives();
      forEachBranch(
          expr,
          effort,
          (row, result) -> {
            row.assume(result, set, effort);
            branches.add(row);
          });
      branches.conclude();
    }
    record(expr, values(expr, effort).intersect(set));
  }

  private void assumeConnective(Call call, ValueSet set, int effort) {
    boolean isAnd = call.name().equals("and");
    ValueSet deciding = isAnd ? Sets.FALSE : Sets.TRUE;
    ValueSet neutral = isAnd ? Sets.TRUE : Sets.FALSE;
    if (Sets.areDisjoint(set, deciding)) {
      ValueSet each = neutral.withNull(set.mayBeNull());
      call.operands().forEach(operand -> assume(operand, each, effort));
      return;
    }
    if (effort > 0 && Sets.areDisjoint(set, neutral)) {
      Alternatives operands = new Alternatives();
      for (Expr operand : call.operands()) {
        Narrowing row = fork();
        row.assume(operand, deciding.withNull(set.mayBeNull()), effort - 1);
        operands.add(row);
      }
      operands.conclude();
    }
    record(call, values(call, effort).intersect(set));
  }

  private void assumeCall(Expr expr, ValueSet set, int effort) {
    List<ValueSet> operands = operandValues(expr, effort);
    if (Sets.isTrue(set) && Exprs.isCall(expr, "is_not_distinct_from")) {
      assumeSame(expr, operands, effort);
      return;
    }
    ValueSet possible = transfer(expr, operands);
    ValueSet wanted = possible.intersect(set);
    boolean keep = wanted.isEmpty() || !Catalogue.faults(expr).isEmpty();
    if (!wanted.isEmpty() && !set.containsAll(possible)) {
      assumeOperands(expr, operands, Catalogue.refine(expr, wanted, operands), effort);
      keep = keep || !wanted.containsAll(Catalogue.transfer(expr, operandValues(expr, effort)));
    }
    if (keep) {
      record(expr, wanted);
    }
  }

  /** Definitions come here. One may never be evaluated, so nothing follows if it must raise. */
  private void assumeSame(Expr expr, List<ValueSet> operands, int effort) {
    if (operands.stream().noneMatch(ValueSet::isEmpty)) {
      ValueSet shared = operands.get(0).intersect(operands.get(1));
      assumeOperands(expr, operands, List.of(shared, shared), effort);
      record(expr, Sets.TRUE);
    }
  }

  private void assumeOperands(Expr expr, List<ValueSet> before, List<ValueSet> after, int effort) {
    for (int i = 0; i < before.size(); i++) {
      if (!after.get(i).equals(before.get(i))) {
        assume(expr.operands().get(i), after.get(i), effort);
      }
    }
  }

  private void record(Expr expr, ValueSet set) {
    ValueSet before = recorded(expr);
    ValueSet after = before == null ? set : before.intersect(set);
    if (after.isEmpty()) {
      impossible = true;
    } else if (!after.equals(before) && !(expr instanceof Literal) && Terms.isStable(expr)) {
      found.put(expr, after);
      changed.addAll(Plans.columnsOf(expr));
    }
  }

  /** Forks of this layer, of which each row is in at least one. */
  private final class Alternatives {
    @Nullable private Map<Expr, ValueSet> shared;

    void add(Narrowing row) {
      if (row.impossible) {
        return;
      }
      if (shared == null) {
        shared = new LinkedHashMap<>();
        for (Narrowing each = row; each != null && each != Narrowing.this; each = each.parent) {
          each.found.forEach(shared::putIfAbsent);
        }
        return;
      }
      shared.keySet().removeIf(expr -> row.recorded(expr) == null);
      shared.replaceAll((expr, set) -> set.union(Objects.requireNonNull(row.recorded(expr))));
    }

    void conclude() {
      if (shared == null) {
        impossible = true;
      } else {
        shared.forEach(Narrowing.this::record);
      }
    }
  }
}
