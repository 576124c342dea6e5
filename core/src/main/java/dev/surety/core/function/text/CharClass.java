package dev.surety.core.function.text;

import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import java.util.ArrayList;
import java.util.List;

/** A set of characters. */
final class CharClass {
  static final CharClass NONE = new CharClass(List.of(), false);
  static final CharClass ANY = NONE.complement();
  static final CharClass DIGIT = range('0', '9');

  /** What {@code trim} removes: Unicode's space separators, which a tab is not one of. */
  static final CharClass SPACE = of(" \u00a0\u1680\u202f\u205f\u3000").or(range(0x2000, 0x200a));

  /** The first and last code point of each range in turn. */
  private final List<Integer> ends;

  private final boolean negated;

  private CharClass(List<Integer> ends, boolean negated) {
    this.ends = ends;
    this.negated = negated;
  }

  static CharClass range(int first, int last) {
    return new CharClass(List.of(first, last), false);
  }

  static CharClass of(int character) {
    return range(character, character);
  }

  static CharClass of(String characters) {
    List<Integer> ends = new ArrayList<>();
    characters.codePoints().forEach(character -> ends.addAll(List.of(character, character)));
    return new CharClass(ends, false);
  }

  /** The union of two classes, neither of which is a complement. */
  CharClass or(CharClass other) {
    return new CharClass(Lists.concat(ends, other.ends), false);
  }

  CharClass complement() {
    return new CharClass(ends, !negated);
  }

  boolean isComplement() {
    return negated;
  }

  boolean isAny() {
    return negated && ends.isEmpty();
  }

  boolean contains(int character) {
    for (int i = 0; i < ends.size(); i += 2) {
      if (ends.get(i) <= character && character <= ends.get(i + 1)) {
        return !negated;
      }
    }
    return negated;
  }

  Term contains(Term character) {
    List<Term> ways = new ArrayList<>();
    for (int i = 0; i < ends.size(); i += 2) {
      int first = ends.get(i);
      int last = ends.get(i + 1);
      ways.add(first == last ? character.eq(first) : character.between(first, last));
    }
    return negated ? Term.any(ways).not() : Term.any(ways);
  }

  @Override
  public String toString() {
    return (negated ? "^" : "") + ends;
  }
}
