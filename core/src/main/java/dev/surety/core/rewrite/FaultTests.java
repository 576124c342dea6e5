package dev.surety.core.rewrite;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Fault;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/**
 * Writes the conditions of all the faults in an expression as one CASE, operands first. Each
 * condition is thus reached only when the operands that it evaluates are known not to raise.
 */
final class FaultTests {
  private final BiPredicate<Expr, Fault> chosen;
  private final BiFunction<Expr, Fault, Expr> outcome;

  /**
   * @param chosen which faults of a node to test
   * @param outcome what the test gives when a fault is found: TRUE, or a boolean that raises
   */
  FaultTests(BiPredicate<Expr, Fault> chosen, BiFunction<Expr, Fault, Expr> outcome) {
    this.chosen = chosen;
    this.outcome = outcome;
  }

  /** The outcome of the first fault in any of the expressions, else FALSE. Never NULL. */
  Expr of(List<? extends Expr> exprs) {
    Map<Expr, Expr> arms = new LinkedHashMap<>();
    exprs.forEach(expr -> collect(expr, arms));
    return choose(arms, Literal.FALSE);
  }

  private void collect(Expr expr, Map<Expr, Expr> arms) {
    if (expr instanceof Case) {
      arms.putIfAbsent(ofBranches((Case) expr), Literal.TRUE);
      return;
    }
    expr.operands().forEach(operand -> collect(operand, arms));
    for (Fault fault : Catalogue.faults(expr)) {
      if (chosen.test(expr, fault) && Catalogue.canRaise(expr)) {
        fault
            .condition()
            .or(() -> doesNotParse(expr))
            .ifPresent(when -> arms.putIfAbsent(when, outcome.apply(expr, fault)));
      }
    }
  }

  /** Text that is not NULL never casts to NULL, so TRY_CAST finds where any cast of it fails. */
  private static Optional<Expr> doesNotParse(Expr expr) {
    if (!(expr instanceof Cast) || !((Cast) expr).operand().type().is(Type.Kind.VARCHAR)) {
      return Optional.empty();
    }
    Expr text = ((Cast) expr).operand();
    Expr tried = new Cast(text, expr.type(), true, false, Expr.NOWHERE);
    return Optional.of(Exprs.and(Exprs.isNotNull(text), Exprs.isNull(tried)));
  }

  /** Follows the CASE, so that only the faults of the branch that it takes count. */
  private Expr ofBranches(Case expr) {
    Map<Expr, Expr> arms = new LinkedHashMap<>();
    for (int i = 0; i < expr.conditions().size(); i++) {
      Expr condition = expr.conditions().get(i);
      collect(condition, arms);
      arms.putIfAbsent(condition, of(List.of(expr.results().get(i))));
    }
    return choose(arms, of(List.of(expr.otherwise())));
  }

  private static Expr choose(Map<Expr, Expr> arms, Expr otherwise) {
    arms.remove(Literal.FALSE);
    return arms.values().stream().allMatch(otherwise::equals)
        ? otherwise
        : new Case(List.copyOf(arms.keySet()), List.copyOf(arms.values()), otherwise);
  }

  /** {@code instead} where the test is TRUE, and elsewhere {@code value}, evaluated only there. */
  static Expr unless(Expr test, Expr instead, Expr value) {
    if (test.equals(Literal.TRUE) || test.equals(Literal.FALSE)) {
      return test.equals(Literal.TRUE) ? instead : value;
    }
    return Case.of(test, instead, value);
  }

  /** {@code value}, or NULL where the test is TRUE. */
  static Expr nullIf(Expr test, Expr value) {
    return unless(test, Literal.nullOf(value.type()), value);
  }
}
