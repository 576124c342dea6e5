package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * {@code pow} of DOUBLEs. The C library is trusted to give one of the two doubles next to the exact
 * result, and so the exact result where that is a double. DuckDB raises on none of the faults.
 */
final class Power implements Rule {
  /** Results are checked for exactness up to this exponent. */
  private static final int MAX_EXACT_EXPONENT = 64;

  private static final Literal HALF = new Literal(Type.DOUBLE, 0.5);

  private final Call call;

  Power(Call call) {
    this.call = call;
  }

  @Override
  public List<Fault> faults() {
    return List.of(
        new Fault(
            FaultKind.INVALID_ARGUMENT,
            true,
            Power::mayBeRootOfNegative,
            Power::isRootOfNegative,
            () -> Optional.of(rootOfNegative())),
        Opaque.fault(
            call,
            FaultKind.OVERFLOW,
            true,
            operands -> image(operands).overflows(),
            () -> Conditions.newInfinity(call)));
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return image(operands).values();
  }

  @Override
  public Symbolic encode(Site site) {
    Formula formula = site.formula();
    Term base = site.value(0);
    Term exponent = site.value(1);
    // The sign of a zero base changes that of a zero result, or of an infinity that is a fault.
    Symbolic result =
        TypeTerms.unknown(formula, Power.class, "pow", site.likely(), List.of(base, exponent));
    for (ValueSet bases : Floats.parts(site.operand(0).likely())) {
      site.bound(result, List.of(bases, site.operand(1).likely()));
    }
    if (exponent.eq(2) == Term.TRUE) {
      Term square = Products.of(formula).times(site.operand(0), site.operand(0));
      BigDecimal error = Rounding.relativeError(Type.DOUBLE).multiply(BigDecimal.valueOf(2));
      Term finite = Floats.isFinite(base).and(Floats.isFinite(result.value()));
      formula.axiom(
          finite.implies(Rounding.isNear(result.value(), square, error, Rounding.UNDERFLOW)));
    }
    return site.bounded(result);
  }

  private static boolean mayBeRootOfNegative(List<ValueSet> operands) {
    Range bases = operands.get(0).range();
    ValueSet exponents = operands.get(1);
    return (bases != null
            && bases.low().signum() < 0
            && Span.of(exponents).stream().anyMatch(span -> span.isFinite() && !isInteger(span)))
        || (operands.get(0).mayBe(NEGATIVE_INFINITY) && exponents.contains(HALF));
  }

  private static Term isRootOfNegative(Site site) {
    Term base = site.value(0);
    Term exponent = site.value(1);
    Term counts =
        base.gt(TypeTerms.NEGATIVE_INFINITY).or(exponent.eq(Term.real(new BigDecimal("0.5"))));
    return Term.all(base.lt(0), exponent.ne(exponent.floor()), counts);
  }

  private Expr rootOfNegative() {
    Expr base = call.operand(0);
    Expr exponent = call.operand(1);
    Expr isHalf = Conditions.all(Exprs.compare("=", exponent, HALF));
    return Conditions.all(
        Conditions.compare(base, "<", 0),
        Exprs.compare("<>", exponent, Conditions.apply("trunc", exponent)),
        isHalf.equals(Literal.TRUE) ? isHalf : Exprs.or(Conditions.test("isfinite", base), isHalf));
  }

  /** On each side of 1 and of 0, a power's size is monotonic in both operands. */
  private static FloatImage image(List<ValueSet> operands) {
    FloatImage image = new FloatImage(Type.DOUBLE);
    for (Span base : Span.cutAtOne(operands.get(0))) {
      for (Span exponent : Span.of(operands.get(1))) {
        if (base.isFinite() && exponent.isFinite()) {
          addFinite(image, base, exponent);
        } else {
          addSpecial(image, base, exponent);
        }
      }
    }
    return image;
  }

  private static void addFinite(FloatImage image, Span base, Span exponent) {
    Span size = base.abs();
    Span results =
        around(size.low, exponent.low)
            .hull(around(size.low, exponent.high))
            .hull(around(size.high, exponent.low))
            .hull(around(size.high, exponent.high))
            .within(
                (size.low >= 1) == (exponent.low > 0)
                    ? new Span(1, Double.POSITIVE_INFINITY)
                    : new Span(0, 1));
    boolean odd = isInteger(exponent) && exponent.low % 2 != 0;
    if (base.low >= 0 || !exponent.isPoint() || (isInteger(exponent) && !odd)) {
      image.add(List.of(base, exponent), results.low, results.high);
    }
    if (base.low < 0 && (odd || !exponent.isPoint())) {
      image.add(List.of(base, exponent), -results.low, -results.high);
    }
  }

  /** With an operand that is not finite there are few results, and those at the ends show all. */
  private static void addSpecial(FloatImage image, Span base, Span exponent) {
    for (double x : new double[] {base.low, base.high}) {
      for (double y : new double[] {exponent.low, exponent.high}) {
        boolean one = x == 1 || (x == -1 && Double.isInfinite(y));
        double result = one ? 1 : StrictMath.pow(x, y);
        image.add(List.of(base, exponent), result);
        if (x == Double.NEGATIVE_INFINITY && !exponent.isPoint()) {
          image.add(List.of(base, exponent), -result);
        }
      }
    }
  }

  private static Span around(double base, double exponent) {
    double result = StrictMath.pow(base, exponent);
    return Double.isFinite(result) && isExact(base, exponent, result)
        ? Span.point(result)
        : new Span(Math.nextDown(result), Math.nextUp(result));
  }

  private static boolean isExact(double base, double exponent, double result) {
    if (base == 0 || base == 1 || exponent == 0 || exponent == 1) {
      return true;
    }
    if (exponent == 0.5) {
      return Math.fma(result, result, -base) == 0 && base > Double.MIN_NORMAL * 0x1p60;
    }
    BigDecimal exactBase = Grid.exactly(base);
    return exponent == Math.rint(exponent)
        && exponent > 0
        && exponent <= MAX_EXACT_EXPONENT
        && exactBase.precision() < 20
        && exactBase.pow((int) exponent).compareTo(Grid.exactly(result)) == 0;
  }

  private static boolean isInteger(Span span) {
    return span.isPoint() && span.low == Math.rint(span.low);
  }
}
