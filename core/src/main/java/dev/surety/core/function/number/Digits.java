package dev.surety.core.function.number;

import dev.surety.core.smt.Term;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.UnaryOperator;

/** Rounding and rescaling of the terms of numbers. */
final class Digits {
  private static final Term HALF = Term.real(new BigDecimal("0.5"));

  private Digits() {}

  static BigDecimal powerOfTen(int exponent) {
    return BigDecimal.ONE.movePointRight(exponent);
  }

  /** An integer with zeros appended. */
  static Term shift(Term digits, int zeros) {
    return digits.times(Term.integer(powerOfTen(zeros)));
  }

  /** An integer divided by a positive constant: FLOOR, CEILING, DOWN or HALF_UP. */
  static Term divide(Term digits, BigDecimal divisor, RoundingMode mode) {
    if (divisor.compareTo(BigDecimal.ONE) == 0) {
      return digits;
    }
    Term half = mode == RoundingMode.HALF_UP ? Term.integer(divisor).floorDiv(2) : Term.of(0);
    return round(digits, mode, value -> value.plus(half).floorDiv(divisor));
  }

  /** A real as an integer: FLOOR, CEILING, DOWN, HALF_UP or HALF_EVEN. */
  static Term toInteger(Term real, RoundingMode mode) {
    if (real.operator().equals("to_real")) {
      return real.floor();
    }
    if (mode == RoundingMode.HALF_EVEN) {
      Term up = real.plus(HALF).floor();
      return real.plus(HALF).eq(up).ite(up.minus(up.floorMod(2)), up);
    }
    return round(
        real, mode, value -> (mode == RoundingMode.HALF_UP ? value.plus(HALF) : value).floor());
  }

  private static Term round(Term value, RoundingMode mode, UnaryOperator<Term> floor) {
    if (mode == RoundingMode.FLOOR) {
      return floor.apply(value);
    }
    Term mirrored = floor.apply(value.negate()).negate();
    return mode == RoundingMode.CEILING ? mirrored : value.ge(0).ite(floor.apply(value), mirrored);
  }
}
