package dev.surety.core.rewrite;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a plan raise on DuckDB wherever the reference semantics would.
 *
 * <pre>
 * a // b   becomes   CASE WHEN b = 0 AND ... THEN error('division_by_zero: a // b') ELSE a // b END
 * </pre>
 *
 * <p>Faults that DuckDB raises by itself are tested too, since its optimizer can make them vanish.
 * The result has the same columns, and its size is at most quadratic in that of the plan.
 */
public final class RaiseOnFaults {
  private final Choice choice;
  private final FaultTests tests;
  private final Map<Cte, Cte> ctes = new HashMap<>();

  /** Picks the faults to raise. */
  @FunctionalInterface
  public interface Choice {
    /** Whether to raise this kind of fault of the call, cast or aggregate at that position. */
    boolean includes(FaultKind kind, int position);
  }

  private RaiseOnFaults(Choice choice) {
    this.choice = choice;
    this.tests =
        new FaultTests(
            (expr, fault) -> choice.includes(fault.kind(), expr.position()),
            (expr, fault) -> raise(fault.kind(), expr.toString()));
  }

  /** The plan, raising on every fault. */
  public static Rel apply(Rel plan) {
    return apply(plan, (kind, position) -> true);
  }

  /** The plan, raising on the chosen faults. On the others it does as DuckDB does. */
  public static Rel apply(Rel plan, Choice choice) {
    return new RaiseOnFaults(choice).rewrite(plan);
  }

  /** The message of the error that a fault raises. */
  public static String message(FaultKind kind, String expression) {
    return kind.label() + ": " + expression;
  }

  /** A boolean that raises when it is evaluated. */
  static Expr raise(FaultKind kind, String expression) {
    return Call.of("error", Type.BOOLEAN, Literal.of(message(kind, expression)));
  }

  private Rel rewrite(Rel node) {
    if (node instanceof CteScan) {
      return new CteScan(rewrite(((CteScan) node).cte()), node.columns());
    }
    Rel hoisted = Draws.hoist(node);
    if (hoisted != node) {
      return rewrite(hoisted);
    }
    if (node instanceof Join || node instanceof AsOfJoin || filtersPairs(node)) {
      return node.map(this::rewrite, this::guardAroundKeys);
    }
    // DuckDB wants some later arguments of aggregates constant, such as a quantile's fraction.
    Set<Expr> settings = new HashSet<>();
    for (AggregateCall call : Plans.aggregateCalls(node)) {
      call.arguments().stream().skip(1).filter(RaiseOnFaults::isConstant).forEach(settings::add);
    }
    Rel guarded = node.map(this::rewrite, expr -> settings.contains(expr) ? expr : guard(expr));
    return AggregateFaults.raise(node, guarded, choice);
  }

  private Cte rewrite(Cte cte) {
    Cte done = ctes.get(cte);
    if (done == null) {
      done = new Cte(cte.name(), rewrite(cte.plan()));
      ctes.put(cte, done);
    }
    return done;
  }

  private Expr guard(Expr expr) {
    // The test is made of the original, so that rewritten subqueries are never copied.
    return FaultTests.nullIf(tests.of(List.of(expr)), rewriteSubqueries(expr));
  }

  /** Leaves equalities in sight: hidden in a CASE, they would turn a hash join into a product. */
  private Expr guardAroundKeys(Expr condition) {
    if (!condition.type().equals(Type.BOOLEAN)) {
      return guard(condition);
    }
    List<Expr> keys = new ArrayList<>();
    List<Expr> rest = new ArrayList<>();
    for (Expr part : Exprs.conjuncts(condition)) {
      if (isKey(part)) {
        keys.add(part.mapOperands(this::guard));
      } else {
        rest.add(part);
      }
    }
    return Exprs.and(Exprs.and(keys), guard(Exprs.and(rest)));
  }

  private Expr rewriteSubqueries(Expr expr) {
    Expr result = expr.mapOperands(this::rewriteSubqueries);
    return result instanceof Subquery
        ? ((Subquery) result).withPlan(rewrite(((Subquery) result).plan()))
        : result;
  }

  /** Whether the node is a filter that DuckDB turns into the condition of a join. */
  private static boolean filtersPairs(Rel node) {
    if (!(node instanceof Filter)) {
      return false;
    }
    Filter filter = (Filter) node;
    return filter.input() instanceof Join
        || !new HashSet<>(filter.columns()).containsAll(Plans.columnsOf(filter.condition()));
  }

  private static boolean isKey(Expr part) {
    return (Exprs.isCall(part, "=") || Exprs.isCall(part, "is_not_distinct_from"))
        && part.operands().stream().noneMatch(RaiseOnFaults::isConstant);
  }

  private static boolean isConstant(Expr expr) {
    return Plans.columnsOf(expr).isEmpty() && Plans.subqueries(expr).isEmpty();
  }
}
