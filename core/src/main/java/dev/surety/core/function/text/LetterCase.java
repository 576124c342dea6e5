package dev.surety.core.function.text;

import dev.surety.core.function.Entry;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Characters;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code lower} and {@code upper}. DuckDB maps each character to exactly one. */
enum LetterCase {
  LOWER('A', 'a', "ik"),
  UPPER('a', 'A', "IS");

  private final char from;
  private final char to;

  /** The ASCII letters that other characters map to, as the Kelvin sign does to k. */
  private final String fromOutside;

  LetterCase(char from, char to, String fromOutside) {
    this.from = from;
    this.to = to;
    this.fromOutside = fromOutside;
  }

  Rule rule() {
    return Entry.strict()
        .giving(
            operands ->
                Operands.evaluate(
                    operands,
                    ValueSet.of(Type.VARCHAR, operands.get(0).range()),
                    row -> apply(Texts.text(row.get(0))).map(Literal::of)))
        .refining((result, operands) -> List.of(operands.get(0).within(result.range())))
        .valued(site -> of(Texts.theory(site), site.value(0)));
  }

  /** The result, if the text is ASCII: Java's tables for other characters are not DuckDB's. */
  Optional<String> apply(String text) {
    return Optional.of(text)
        .filter(Texts::isAscii)
        .map(
            ascii ->
                this == LOWER ? ascii.toLowerCase(Locale.ROOT) : ascii.toUpperCase(Locale.ROOT));
  }

  Term of(TextTheory texts, Term text) {
    Characters characters = texts.characters();
    return characters.derive(
        name(),
        List.of(text),
        result -> {
          texts.formula().axiom(texts.length(result).eq(texts.length(text)));
          characters.align(result, text);
          characters.everywhere(
              result,
              index ->
                  maps(texts.formula(), characters.at(text, index), characters.at(result, index)));
        });
  }

  private Term maps(Formula formula, Term character, Term result) {
    Term ascii = character.between(from, from + 25).ite(character.plus(to - from), character);
    Term other =
        Term.all(
            result.eq(formula.apply(name() + "_of", TermSort.INT, character)),
            result.eq(formula.apply(name() + "_of", TermSort.INT, result)),
            result.ge(128).or(CharClass.of(fromOutside).contains(result)),
            result.eq(character).or(CharClass.SPACE.contains(result).not()));
    return character.lt(128).ite(result.eq(ascii), other);
  }
}
