package dev.surety.core.function.text;

import dev.surety.core.smt.Term;
import java.util.List;
import java.util.stream.Collectors;

/** Between a least and a greatest number of characters of one class. */
final class Run {
  static final int UNBOUNDED = Integer.MAX_VALUE;
  static final Run ANYTHING = new Run(CharClass.ANY, 0, UNBOUNDED);

  private final CharClass characters;
  private final int min;
  private final int max;

  Run(CharClass characters, int min, int max) {
    this.characters = characters;
    this.min = min;
    this.max = max;
  }

  static Run one(CharClass characters) {
    return new Run(characters, 1, 1);
  }

  static List<Run> literal(String text) {
    return text.codePoints().mapToObj(each -> one(CharClass.of(each))).collect(Collectors.toList());
  }

  CharClass characters() {
    return characters;
  }

  int min() {
    return min;
  }

  int max() {
    return max;
  }

  boolean isFixed() {
    return min == max;
  }

  Term allows(Term length) {
    return max == UNBOUNDED ? length.ge(min) : length.between(min, max);
  }

  @Override
  public String toString() {
    return characters + "{" + min + "," + max + "}";
  }
}
