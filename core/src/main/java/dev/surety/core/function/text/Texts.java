package dev.surety.core.function.text;

import dev.surety.core.function.Operands;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** What the rules of text share: sets of texts by their lengths, and small sums of terms. */
final class Texts {
  private Texts() {}

  static TextTheory theory(Site site) {
    return TextTheory.of(site.formula());
  }

  static ValueSet ofLength(long shortest, long longest) {
    return ValueSet.of(Type.VARCHAR, Range.of(shortest, longest));
  }

  /** The least length of a set of texts, or the least of a set of integers that fit a long. */
  static long least(ValueSet values) {
    return Operands.range(values).low().longValue();
  }

  static long most(ValueSet values) {
    return Operands.range(values).high().longValue();
  }

  /** A product of two lengths, or the greatest length if it is more. */
  static long times(long first, long second) {
    return first != 0 && second > ValueSet.MAX_LENGTH / first
        ? ValueSet.MAX_LENGTH
        : first * second;
  }

  static String text(Literal literal) {
    return (String) Objects.requireNonNull(literal.value());
  }

  static long number(Literal literal) {
    return Objects.requireNonNull(literal.number()).longValue();
  }

  static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  static boolean isAscii(String text) {
    return text.chars().allMatch(character -> character < 128);
  }

  /** The results of a function of texts if the operands' members are listed; else the bounds. */
  static ValueSet evaluate(
      List<ValueSet> operands, ValueSet bounds, Function<List<String>, Literal> function) {
    return Operands.evaluate(
        operands, bounds, row -> Optional.of(function.apply(Lists.map(row, Texts::text))));
  }

  static Term min(Term first, Term second) {
    return first.le(second).ite(first, second);
  }

  static Term max(Term first, Term second) {
    return first.le(second).ite(second, first);
  }
}
