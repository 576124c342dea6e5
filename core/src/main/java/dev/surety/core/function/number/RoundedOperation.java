package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import java.math.BigDecimal;
import javax.annotation.Nullable;

/** The rounded result of one operator on finite floats, with the axioms that the operator adds. */
final class RoundedOperation {
  /** Less than the distance between two floats, relative to the greater one. */
  private static final BigDecimal DOUBLE_GAP = new BigDecimal("1e-16");

  private static final BigDecimal FLOAT_GAP = new BigDecimal("5e-8");

  private final Formula formula;
  private final Rounding rounding;
  private final Operator operator;
  private final Type type;
  @Nullable private final Range hint;
  private final Term left;
  private final Term right;
  private final Term exact;

  RoundedOperation(Site site, Operator operator, Term exact) {
    this.formula = site.formula();
    this.rounding = Rounding.of(formula);
    this.operator = operator;
    this.type = site.likely().type();
    this.hint = site.likely().range();
    this.left = site.value(0);
    this.right = site.value(1);
    this.exact = exact;
  }

  Term term() {
    Term result = rounding.round(type, exact, hint);
    rounding.anchor(result, left);
    if (operator == Operator.PLUS || operator == Operator.TIMES) {
      rounding.anchor(result, right);
    }
    if (operator.isAdditive()) {
      stateOfSum(result);
    } else if (operator == Operator.DIVIDE) {
      // Even neighbouring floats have a ratio that is nearer to another float than to 1.
      formula.axiom(result.eq(1).implies(left.eq(right).or(right.eq(0))));
    }
    Term first = rounding.likelyInteger(left);
    Term second = rounding.likelyInteger(right);
    if (first != null && second != null) {
      stateOfIntegers(result, first, second);
    }
    return result;
  }

  private void stateOfSum(Term result) {
    // A sum that is small enough to underflow is exact.
    formula.axiom(result.eq(0).implies(exact.eq(0)));
    if (operator == Operator.MINUS) {
      // Unlike reals, different floats lie some way apart.
      Term gap = Term.real(type.is(Type.Kind.FLOAT) ? FLOAT_GAP : DOUBLE_GAP);
      formula.axiom(
          Term.any(exact.eq(0), exact.ge(left.times(gap)), exact.le(right.times(gap).negate())));
    }
    if (left.constant() != null || right.constant() != null) {
      return;
    }
    if (operator == Operator.PLUS) {
      // Twice a float is a float, which keeps a midpoint between its ends.
      rounding.anchor(result, left.times(2));
      rounding.anchor(result, right.times(2));
    } else if (hint == null || hint.low().signum() < 0) {
      rounding.mirror(result);
    }
  }

  private void stateOfIntegers(Term result, Term first, Term second) {
    Term same = left.eq(first).and(right.eq(second));
    switch (operator) {
      case PLUS:
        rounding.exactAt(type, result, first.plus(second));
        break;
      case MINUS:
        rounding.exactAt(type, result, first.minus(second));
        break;
      case TIMES:
        formula.axiom(same.implies(first.times(second).eq(exact)));
        rounding.exactAt(type, result, first.times(second));
        break;
      default:
        IntegerRatios.of(formula).add(type, result, same, first, second);
    }
  }
}
