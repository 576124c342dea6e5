package dev.surety.core.function.number;

import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;

/** The operators of arithmetic. */
enum Operator {
  PLUS("+"),
  MINUS("-"),
  TIMES("*"),
  DIVIDE("/");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  boolean isAdditive() {
    return this == PLUS || this == MINUS;
  }

  String symbol() {
    return symbol;
  }

  /**
   * The results of an exact type on which DuckDB does not raise. It reaches the least HUGEINT as a
   * product only where a factor is 1.
   */
  Range safeResults(Type type) {
    return this == TIMES && type.equals(Type.HUGEINT)
        ? new Range(type.max().negate(), type.max())
        : Range.of(type);
  }

  /** The result in a floating type. Rounding a FLOAT's twice, by way of a double, does no harm. */
  double apply(Type type, double left, double right) {
    double result = apply(left, right);
    return type.is(Type.Kind.FLOAT) ? (float) result : result;
  }

  private double apply(double left, double right) {
    switch (this) {
      case PLUS:
        return left + right;
      case MINUS:
        return left - right;
      case TIMES:
        return left * right;
      default:
        return left / right;
    }
  }
}
