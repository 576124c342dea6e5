package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.plan.Type;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * The mathematical functions of one DOUBLE.
 *
 * <p>Most come from the C library, which may be off by a few units in the last place. It is trusted
 * to be exact where {@link #isExactAt} says, to stay on the right side of those results, and to
 * stay within the function's range.
 */
enum Elementary {
  SQRT(StrictMath::sqrt),
  CBRT(StrictMath::cbrt),
  LN(StrictMath::log),
  LOG2(
      x ->
          Elementary.isPowerOfTwo(x) ? Math.getExponent(x) : StrictMath.log(x) / StrictMath.log(2)),
  LOG10(StrictMath::log10),
  EXP(StrictMath::exp),
  SIN(StrictMath::sin),
  COS(StrictMath::cos),
  TAN(StrictMath::tan),
  ASIN(StrictMath::asin),
  ACOS(StrictMath::acos),
  ATAN(StrictMath::atan),
  SINH(StrictMath::sinh),
  COSH(StrictMath::cosh),
  TANH(StrictMath::tanh),
  ASINH(x -> Math.copySign(Elementary.asinh(Math.abs(x)), x)),
  ACOSH(
      x -> x > 1e9 ? Elementary.asinh(x) : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)))),
  ATANH(x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2),
  DEGREES(x -> x * (180 / Math.PI)),
  RADIANS(x -> x * (Math.PI / 180));

  /** The units in the last place by which the C library and the formulas above may differ. */
  private static final int SLACK = 8;

  private static final Map<String, Elementary> BY_NAME =
      Stream.of(values())
          .collect(
              Collectors.toUnmodifiableMap(
                  each -> each.name().toLowerCase(Locale.ROOT), each -> each));

  private static final double MAX = Double.MAX_VALUE;
  private static final double EXP_LIMIT = 709.782712893384;
  private static final double SINH_LIMIT = 710.4758600739439;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a pure function.
  private final DoubleUnaryOperator function;

  Elementary(DoubleUnaryOperator function) {
    this.function = function;
  }

  /** The function of this name in DuckDB, or null. */
  @Nullable
  static Elementary named(String name) {
    return name.equals("log") ? LOG10 : BY_NAME.get(name);
  }

  /** The operands on which it does not raise. */
  Domain domain() {
    switch (this) {
      case SQRT:
        return domain(0, MAX, NAN, POSITIVE_INFINITY);
      case LN:
      case LOG2:
      case LOG10:
        return domain(Double.MIN_VALUE, MAX, NAN, POSITIVE_INFINITY);
      case ACOSH:
        return domain(1, MAX, NAN, POSITIVE_INFINITY);
      case SIN:
      case COS:
      case TAN:
        return domain(-MAX, MAX, NAN);
      case ASIN:
      case ACOS:
        return domain(-1, 1, NAN);
      case ATANH:
        return domain(Math.nextUp(-1.0), Math.nextDown(1.0), NAN);
      case EXP:
        return domain(-MAX, EXP_LIMIT, NAN, POSITIVE_INFINITY, NEGATIVE_INFINITY);
      case SINH:
      case COSH:
        return domain(-SINH_LIMIT, SINH_LIMIT, NAN, POSITIVE_INFINITY, NEGATIVE_INFINITY);
      case DEGREES:
        double limit = Floats.greatest(x -> Double.isFinite(function.applyAsDouble(x)));
        return domain(-limit, limit, NAN, POSITIVE_INFINITY, NEGATIVE_INFINITY);
      default:
        return Domain.whole(Type.DOUBLE);
    }
  }

  private static Domain domain(double low, double high, ValueSet.Special... specials) {
    return new Domain(Type.DOUBLE, new Range(Grid.exactly(low), Grid.exactly(high)), specials);
  }

  /** Whether an operand outside the domain overflows, and is not simply invalid. */
  boolean overflows() {
    return this == EXP || this == SINH || this == COSH || this == DEGREES;
  }

  /** Whether DuckDB gives a value for some operand outside the domain. */
  boolean failsSilently() {
    return overflows() || this == ACOSH || this == ATANH;
  }

  /** The results of those operands that lie in the domain. */
  ValueSet image(ValueSet operands) {
    FloatImage image = new FloatImage(Type.DOUBLE);
    for (Span span : Span.cutAtOne(operands.intersect(domain().allowed()))) {
      boolean waves = (this == SIN || this == COS || this == TAN) && span.abs().high > Math.PI / 2;
      if (span.isFinite() || Double.isFinite(function.applyAsDouble(span.low))) {
        Span near = waves && !span.isPoint() ? range() : around(span.low).hull(around(span.high));
        Span results = near.within(limits(span, waves));
        image.add(List.of(Span.point(0)), results.low, results.high);
      } else {
        image.add(List.of(span), function.applyAsDouble(span.low));
      }
    }
    return image.values();
  }

  /** What the results of a span cannot cross, however they are rounded. */
  private Span limits(Span span, boolean waves) {
    Span limits = range();
    if (waves || this == COS || this == COSH || this == ACOS) {
      return limits;
    }
    for (double landmark : new double[] {0, 1}) {
      double result = function.applyAsDouble(landmark);
      if (isExactAt(landmark) && Double.isFinite(result)) {
        limits =
            limits.within(
                new Span(
                    span.low >= landmark ? result : -MAX, span.high <= landmark ? result : MAX));
      }
    }
    return limits;
  }

  private Span around(double operand) {
    double result = function.applyAsDouble(operand);
    double slack = isExactAt(operand) ? 0 : SLACK * Math.ulp(result);
    return new Span(result - slack, result + slack);
  }

  /** All finite results. */
  private Span range() {
    switch (this) {
      case SIN:
      case COS:
      case TANH:
        return new Span(-1, 1);
      case ASIN:
      case ATAN:
        return new Span(-Math.PI / 2, Math.PI / 2);
      case ACOS:
        return new Span(0, Math.PI);
      case EXP:
      case ACOSH:
        return new Span(0, MAX);
      case COSH:
        return new Span(1, MAX);
      default:
        return new Span(-MAX, MAX);
    }
  }

  private boolean isExactAt(double operand) {
    switch (this) {
      case SQRT:
      case DEGREES:
      case RADIANS:
        return true;
      case LN:
      case ACOS:
      case ACOSH:
        return operand == 1;
      case LOG2:
        return isPowerOfTwo(operand);
      case LOG10:
        return operand >= 1
            && operand <= 1e15
            && operand == StrictMath.pow(10, Math.rint(StrictMath.log10(operand)));
      default:
        return operand == 0 || (this == EXP && Double.isInfinite(operand));
    }
  }

  private static boolean isPowerOfTwo(double value) {
    return value >= Double.MIN_NORMAL
        && value <= MAX
        && value == Math.scalb(1.0, Math.getExponent(value));
  }

  private static double asinh(double size) {
    return size > 1e9
        ? StrictMath.log(size) + StrictMath.log(2)
        : StrictMath.log1p(size + size * size / (1 + Math.sqrt(1 + size * size)));
  }
}
