package dev.surety.core.function.text;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Characters;
import dev.surety.core.value.Range;
import dev.surety.core.value.TextTheory;
import java.math.BigDecimal;
import java.util.List;

/** Whole numbers written in decimal digits. */
public final class Numerals {
  /** The digits of the widest integer. */
  private static final int MAX_DIGITS = 39;

  private static final Run DIGITS = new Run(CharClass.DIGIT, 1, Run.UNBOUNDED);
  private static final TextPattern UNSIGNED = TextPattern.of(DIGITS);
  private static final TextPattern NEGATIVE = TextPattern.of(Run.one(CharClass.of('-')), DIGITS);

  private Numerals() {}

  /** The number that a text of digits, perhaps after a minus sign, stands for. */
  public static Term valueOf(Formula formula, Term text) {
    return formula.apply("numeral_value", TermSort.INT, text);
  }

  /** That a text is digits and nothing else. */
  static Term isUnsigned(TextTheory texts, Term text) {
    return UNSIGNED.holds(texts.formula(), text);
  }

  /** That a text is digits, perhaps after a minus sign; with bounds on its {@link #valueOf}. */
  static Term isNumeral(TextTheory texts, Term text, int digitsOfInterest) {
    Formula formula = texts.formula();
    Term unsigned = isUnsigned(texts, text);
    Term negative = NEGATIVE.holds(formula, text);
    Term value = valueOf(formula, text);
    Term length = texts.length(text);
    Term first = texts.characters().at(text, Term.of(0));
    formula.axiom(
        unsigned.implies(
            value.ge(0).and(text.eq(formula.apply("numeral", TermSort.REAL, value, length)))));
    formula.axiom(negative.implies(value.le(0)));
    formula.axiom(unsigned.and(length.eq(1)).implies(value.eq(first.minus('0'))));
    for (int digits = 1; digits <= digitsOfInterest; digits++) {
      formula.axiom(unsigned.and(length.le(digits)).implies(value.lt(power(digits))));
      formula.axiom(negative.and(length.le(digits + 1)).implies(value.gt(power(digits).negate())));
      formula.axiom(
          Term.all(unsigned, first.gt('0'), length.ge(digits))
              .implies(value.ge(power(digits - 1))));
    }
    return unsigned.or(negative);
  }

  /**
   * An integer as text. Its length is told exactly up to the digits of a number in {@code hint}.
   */
  static Term of(TextTheory texts, Term number, Range hint) {
    if (number.constant() != null) {
      return texts.constant(number.constant().toPlainString());
    }
    Formula formula = texts.formula();
    Term text =
        texts
            .characters()
            .derive("digits", List.of(number), result -> define(texts, result, number));
    Term sign = number.lt(0).ite(Term.of(1), Term.of(0));
    int most = Math.min(MAX_DIGITS, digits(hint.magnitude()));
    for (int digits = 1; digits <= most; digits++) {
      Term fits = number.lt(power(digits)).and(number.gt(power(digits).negate()));
      formula.axiom(fits.eq(texts.length(text).minus(sign).le(digits)));
    }
    return text;
  }

  private static void define(TextTheory texts, Term text, Term number) {
    Formula formula = texts.formula();
    Characters characters = texts.characters();
    Term first = characters.at(text, Term.of(0));
    formula.axiom(valueOf(formula, text).eq(number));
    formula.axiom(number.lt(0).ite(texts.length(text).ge(2), texts.length(text).ge(1)));
    formula.axiom(
        number
            .lt(0)
            .ite(
                first.eq('-'),
                number.le(9).ite(first.eq(number.plus('0')), first.between('1', '9'))));
    characters.everywhere(
        text, index -> index.le(0).or(CharClass.DIGIT.contains(characters.at(text, index))));
  }

  /** The lengths of the integers in a range, as text. */
  static Range lengths(Range numbers) {
    long shortest =
        numbers.contains(BigDecimal.ZERO)
            ? 1
            : Math.min(length(numbers.low()), length(numbers.high()));
    return Range.of(shortest, Math.max(length(numbers.low()), length(numbers.high())));
  }

  private static int length(BigDecimal number) {
    return digits(number) + (number.signum() < 0 ? 1 : 0);
  }

  /** The digits before the point; one for a number below one. */
  static int digits(BigDecimal number) {
    return number.abs().toBigInteger().toString().length();
  }

  private static Term power(int digits) {
    return Term.integer(BigDecimal.TEN.pow(digits));
  }
}
