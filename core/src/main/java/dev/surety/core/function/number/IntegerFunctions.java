package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;

/** {@code gcd}, {@code lcm}, {@code factorial} and {@code bit_count}. */
final class IntegerFunctions {
  /** The greatest number whose factorial is a HUGEINT. */
  private static final int MAX_FACTORIAL = 33;

  private IntegerFunctions() {}

  /** The greatest common divisor, which does not fit if it is minus the type's least value. */
  static Rule gcd(Call call) {
    Type type = call.type();
    Literal least = Literal.of(type, type.min());
    Fault overflow =
        Opaque.fault(
            call,
            FaultKind.OVERFLOW,
            false,
            sets ->
                sets.stream().anyMatch(set -> set.contains(least))
                    && sets.stream().allMatch(set -> set.mayBeZero() || set.contains(least)),
            () -> gcdOverflows(call));
    return new Opaque(
        sets -> Pieces.combine(type, sets.get(0), sets.get(1), IntegerFunctions::gcds), overflow);
  }

  static Rule lcm(Call call) {
    Type type = call.type();
    Fault overflow =
        Opaque.fault(
            call,
            FaultKind.OVERFLOW,
            false,
            sets ->
                Pieces.range(sets.get(0))
                        .times(Pieces.range(sets.get(1)))
                        .magnitude()
                        .compareTo(type.max())
                    > 0,
            () -> lcmOverflows(call));
    return new Opaque(
        sets -> Pieces.combine(type, sets.get(0), sets.get(1), IntegerFunctions::lcms), overflow);
  }

  static Rule factorial(Call call) {
    Domain domain = new Domain(call.operand(0).type(), Range.of(0, MAX_FACTORIAL));
    return new Opaque(
        sets ->
            Pieces.map(
                call.type(),
                sets.get(0).intersect(domain.allowed()),
                IntegerFunctions::factorialOf),
        domain.faults(FaultKind.INVALID_ARGUMENT, false, call).toArray(new Fault[0]));
  }

  /**
   * The count of one bits. All 128 of a HUGEINT are too many for the result, which wraps around.
   */
  static Rule bitCount(Call call) {
    int width = call.operand(0).type().max().toBigInteger().bitLength() + 1;
    return new Opaque(
        sets -> {
          Range values = Pieces.range(sets.get(0));
          int most = values.low().signum() < 0 ? width : values.high().toBigInteger().bitLength();
          return most > Byte.MAX_VALUE
              ? ValueSet.any(call.type())
              : ValueSet.of(call.type(), Range.of(sets.get(0).mayBeZero() ? 0 : 1, most));
        });
  }

  private static Range gcds(Range left, Range right) {
    if (left.isPoint() && right.isPoint()) {
      return Range.point(new BigDecimal(left.low().toBigInteger().gcd(right.low().toBigInteger())));
    }
    BigDecimal smaller = left.magnitude().min(right.magnitude());
    return new Range(
        BigDecimal.ONE, smaller.signum() == 0 ? left.hull(right).magnitude() : smaller);
  }

  private static Range lcms(Range left, Range right) {
    BigDecimal most = left.times(right).magnitude();
    if (most.signum() == 0 || (left.isPoint() && right.isPoint())) {
      return Range.point(most.signum() == 0 ? most : most.divide(gcds(left, right).low()));
    }
    return new Range(left.map(BigDecimal::abs).low().max(right.map(BigDecimal::abs).low()), most);
  }

  private static BigDecimal factorialOf(BigDecimal number) {
    return number.signum() == 0
        ? BigDecimal.ONE
        : number.multiply(factorialOf(number.subtract(BigDecimal.ONE)));
  }

  private static Expr gcdOverflows(Call call) {
    Expr first = call.operand(0);
    Expr second = call.operand(1);
    return Conditions.any(
        Conditions.all(
            isLeast(first), Conditions.any(isLeast(second), Conditions.compare(second, "=", 0))),
        Conditions.all(isLeast(second), Conditions.compare(first, "=", 0)));
  }

  private static Expr lcmOverflows(Call call) {
    Expr first = call.operand(0);
    Expr second = call.operand(1);
    Expr ownPart =
        Conditions.apply(
            "//", Conditions.apply("abs", second), Conditions.apply("gcd", first, second));
    Expr most =
        Conditions.apply(
            "//", Literal.of(call.type(), call.type().max()), Conditions.apply("abs", first));
    Expr neitherZero =
        Exprs.and(Conditions.compare(first, "<>", 0), Conditions.compare(second, "<>", 0));
    return new Case(
        List.of(Exprs.isNotTrue(neitherZero), Exprs.or(isLeast(first), isLeast(second))),
        List.of(Literal.FALSE, Literal.TRUE),
        Exprs.compare(">", ownPart, most));
  }

  private static Expr isLeast(Expr operand) {
    return Conditions.compare(operand, "=", operand.type().min());
  }
}
