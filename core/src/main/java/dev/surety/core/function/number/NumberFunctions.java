package dev.surety.core.function.number;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.math.RoundingMode;
import java.util.List;
import javax.annotation.Nullable;

/**
 * Arithmetic, mathematical functions, and the casts among BOOLEAN and the numeric types. Those that
 * DuckDB defines as macros, such as {@code round_even} and {@code fmod}, reach a plan expanded.
 */
public final class NumberFunctions implements Family {
  /** It takes operands of any type, and gives a number even for NULL. */
  private static final Rule HASH =
      new Rule() {
        @Override
        public Nulls nulls() {
          return Nulls.CUSTOM;
        }

        @Override
        public ValueSet transfer(List<ValueSet> operands) {
          return ValueSet.any(Type.UBIGINT).withNull(false);
        }
      };

  @Nullable
  @Override
  public Rule rule(Call call) {
    List<Expr> operands = call.operands();
    if (call.name().equals("hash")) {
      return HASH;
    }
    if (operands.size() > 2 || !isNumberOrBoolean(call.type())) {
      return null;
    }
    for (Expr operand : operands) {
      if (!operand.type().isNumeric()) {
        return null;
      }
    }
    if (operands.isEmpty()) {
      return call.name().equals("random")
          ? FloatFunctions.RANDOM
          : call.name().equals("pi") ? FloatFunctions.PI : null;
    }
    return operands.size() == 1 ? unary(call) : binary(call);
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
      case "round":
        return rounding(call, RoundingMode.HALF_UP);
      case "trunc":
        return rounding(call, RoundingMode.DOWN);
      case "floor":
        return rounding(call, RoundingMode.FLOOR);
      case "ceil":
      case "ceiling":
        return rounding(call, RoundingMode.CEILING);
      case "even":
        return new FloatRounding(call, RoundingMode.UP);
      case "isnan":
        return FloatTest.IS_NAN;
      case "isinf":
        return FloatTest.IS_INFINITE;
      case "isfinite":
        return FloatTest.IS_FINITE;
      case "signbit":
        return FloatFunctions.SIGNBIT;
      case "~":
        return new Bitwise(call, Bitwise.Kind.NOT);
      case "bit_count":
        return IntegerFunctions.bitCount(call);
      case "factorial":
      case "!__postfix":
        return IntegerFunctions.factorial(call);
      case "cot":
        return FloatFunctions.cotangent(call);
      case "gamma":
      case "lgamma":
        return FloatFunctions.gamma(call);
      default:
        Elementary function = Elementary.named(call.name());
        return function == null ? null : new ElementaryCall(call, function);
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
        return floating ? new FloatRemainder(call) : new ExactDivision(call, true);
      case "round":
        return rounding(call, RoundingMode.HALF_UP);
      case "trunc":
        return rounding(call, RoundingMode.DOWN);
      case "pow":
      case "power":
      case "**":
      case "^":
        return new Power(call);
      case "log":
        return new BasedLogarithm(call);
      case "atan2":
        return FloatFunctions.ATAN2;
      case "gcd":
      case "greatest_common_divisor":
        return IntegerFunctions.gcd(call);
      case "lcm":
      case "least_common_multiple":
        return IntegerFunctions.lcm(call);
      case "&":
        return new Bitwise(call, Bitwise.Kind.AND);
      case "|":
        return new Bitwise(call, Bitwise.Kind.OR);
      case "xor":
        return new Bitwise(call, Bitwise.Kind.XOR);
      case "<<":
        return new Shift(call, true);
      case ">>":
        return new Shift(call, false);
      default:
        return null;
    }
  }

  private static Rule arithmetic(Call call, Operator operator) {
    return call.type().isFloating()
        ? new FloatArithmetic(call, operator)
        : new ExactArithmetic(call, operator);
  }

  @Nullable
  private static Rule rounding(Call call, RoundingMode mode) {
    return call.type().isFloating() ? new FloatRounding(call, mode) : ExactRounding.of(call, mode);
  }

  private static boolean isNumberOrBoolean(Type type) {
    return type.isNumeric() || type.is(Type.Kind.BOOLEAN);
  }
}
