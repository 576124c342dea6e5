package dev.surety.core.function.number;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Type;
import java.util.List;
import javax.annotation.Nullable;

/** Arithmetic, mathematical functions, and the casts among BOOLEAN and the numeric types. */
public final class NumberFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    List<Expr> operands = call.operands();
    if (operands.size() > 2 || !operands.stream().allMatch(operand -> operand.type().isNumeric())) {
      return null;
    }
    return operands.size() == 2 ? binary(call) : operands.size() == 1 ? unary(call) : null;
  }

  @Nullable
  @Override
  public Rule rule(Cast cast) {
    Type from = cast.operand().type();
    if (!isNumberOrBoolean(from) || !isNumberOrBoolean(cast.type())) {
      return null;
    }
    return from.equals(cast.type()) ? Identity.RULE : new NumberCast(cast);
  }

  @Nullable
  private static Rule unary(Call call) {
    switch (call.name()) {
      case "+":
      case "add":
        return Identity.RULE;
      case "-":
      case "subtract":
        return new Negation(call, false);
      case "abs":
      case "@":
        return new Negation(call, true);
      case "sign":
        return new Sign(call);
      case "isnan":
        return FloatTest.IS_NAN;
      case "isinf":
        return FloatTest.IS_INFINITE;
      case "isfinite":
        return FloatTest.IS_FINITE;
      default:
        return null;
    }
  }

  @Nullable
  private static Rule binary(Call call) {
    boolean floating = call.type().isFloating();
    switch (call.name()) {
      case "+":
      case "add":
        return arithmetic(call, Operator.PLUS);
      case "-":
      case "subtract":
        return arithmetic(call, Operator.MINUS);
      case "*":
      case "multiply":
        return arithmetic(call, Operator.TIMES);
      case "/":
      case "//":
      case "divide":
        return floating
            ? new FloatArithmetic(call, Operator.DIVIDE)
            : new ExactDivision(call, false);
      case "%":
      case "mod":
        return floating ? null : new ExactDivision(call, true);
      default:
        return null;
    }
  }

  private static Rule arithmetic(Call call, Operator operator) {
    return call.type().isFloating()
        ? new FloatArithmetic(call, operator)
        : new ExactArithmetic(call, operator);
  }

  private static boolean isNumberOrBoolean(Type type) {
    return type.isNumeric() || type.is(Type.Kind.BOOLEAN);
  }
}
