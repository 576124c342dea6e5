package dev.surety.core.function.number;

import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds the conditions of faults, leaving out the parts that literals settle. */
final class Conditions {
  private Conditions() {}

  static Expr compare(Expr operand, String comparison, BigDecimal number) {
    return Exprs.compare(comparison, operand, Literal.of(operand.type(), number));
  }

  static Expr compare(Expr operand, String comparison, long number) {
    return compare(operand, comparison, BigDecimal.valueOf(number));
  }

  /** A test of one float, such as {@code isnan}. */
  static Expr test(String name, Expr operand) {
    return Call.of(name, Type.BOOLEAN, operand);
  }

  /** An operator whose result has the type of its first operand. */
  static Expr apply(String name, Expr... operands) {
    return Call.of(name, operands[0].type(), operands);
  }

  static Expr all(Expr... parts) {
    List<Expr> settled = Lists.map(List.of(parts), Conditions::settle);
    return settled.contains(Literal.FALSE) ? Literal.FALSE : Exprs.and(settled);
  }

  static Expr any(Expr... parts) {
    return Exprs.or(Lists.map(List.of(parts), Conditions::settle));
  }

  /** That DuckDB makes an infinity of finite operands. It does not raise on doing so. */
  static Expr newInfinity(Call call) {
    return ofAllOperands(test("isinf", call), call, operand -> test("isfinite", operand));
  }

  /** That DuckDB makes a NaN of operands that are not. It does not raise on doing so. */
  static Expr newNaN(Call call) {
    return ofAllOperands(test("isnan", call), call, operand -> Exprs.not(test("isnan", operand)));
  }

  private static Expr ofAllOperands(Expr first, Call call, UnaryOperator<Expr> test) {
    Expr all = first;
    for (Expr operand : call.operands()) {
      all = all(all, test.apply(operand));
    }
    return all;
  }

  /** TRUE or FALSE for a condition that has that value whatever its columns hold; else itself. */
  private static Expr settle(Expr condition) {
    Literal only = valuesOf(condition, 3).single();
    return only == null || only.isNull() ? condition : only;
  }

  private static ValueSet valuesOf(Expr expr, int depth) {
    if (expr instanceof Literal) {
      return ValueSet.of((Literal) expr);
    }
    return depth > 0 && (expr instanceof Call || expr instanceof Cast)
        ? Catalogue.transfer(
            expr, Lists.map(expr.operands(), operand -> valuesOf(operand, depth - 1)))
        : ValueSet.any(expr.type());
  }
}
