package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Characters;
import dev.surety.core.value.Range;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The functions that look for one text in another. */
final class Searches {
  private static final ValueSet EITHER = ValueSet.booleans(true, true);

  private Searches() {}

  /** {@code starts_with}, or else {@code ends_with}. */
  static Rule affix(boolean prefix) {
    return test(prefix ? String::startsWith : String::endsWith)
        .valued(
            site -> {
              TextTheory texts = Texts.theory(site);
              Term text = site.value(0);
              Term part = site.value(1);
              Term offset = prefix ? Term.of(0) : texts.length(text).minus(texts.length(part));
              List<Term> parts = Concatenation.parts(site.formula(), text);
              if (part.equals(parts.get(prefix ? 0 : parts.size() - 1))) {
                return Term.TRUE;
              }
              Term stands =
                  site.formula()
                      .apply(prefix ? "starts_with" : "ends_with", TermSort.BOOL, text, part);
              return texts
                  .characters()
                  .define(
                      stands,
                      () -> {
                        standsAt(texts, stands, part, text, offset);
                        site.formula().axiom(stands.or(isNotAt(texts, part, text, offset)));
                        if (prefix) {
                          site.formula().axiom(stands.implies(part.le(text)));
                        }
                      });
            });
  }

  static Rule contains() {
    return test(String::contains)
        .valued(site -> indexOf(Texts.theory(site), site.value(0), site.value(1)).ge(0));
  }

  /** {@code strpos}, which counts from one. */
  static Rule position() {
    return Entry.strict()
        .giving(
            operands ->
                Texts.evaluate(
                    operands,
                    ValueSet.of(Type.BIGINT, Range.of(0, Math.max(1, Texts.most(operands.get(0))))),
                    row -> {
                      int index = row.get(0).indexOf(row.get(1));
                      return Literal.of(
                          Type.BIGINT, index < 0 ? 0 : row.get(0).codePointCount(0, index) + 1);
                    }))
        .valued(site -> indexOf(Texts.theory(site), site.value(0), site.value(1)).plus(1));
  }

  private static Entry test(BiPredicate<String, String> test) {
    return Entry.strict()
        .giving(
            operands ->
                Texts.evaluate(
                    operands, EITHER, row -> Literal.of(test.test(row.get(0), row.get(1)))))
        .refining(
            (result, operands) ->
                result.mayBeFalse()
                    ? operands
                    : Operands.replace(
                        operands,
                        0,
                        Texts.ofLength(Texts.least(operands.get(1)), ValueSet.MAX_LENGTH)));
  }

  /** The first position at which {@code part} stands in the text, or -1. */
  static Term indexOf(TextTheory texts, Term text, Term part) {
    Formula formula = texts.formula();
    Term index = formula.apply("index_of", TermSort.INT, text, part);
    UnaryOperator<Term> isFirst =
        other -> index.between(Term.of(0), other).or(isNotAt(texts, part, text, other));
    return texts
        .characters()
        .define(
            index,
            () -> {
              formula.axiom(index.ge(-1).and(isFirst.apply(Term.of(0))));
              standsAt(texts, index.ge(0), part, text, index);
              texts.characters().searching(text, isFirst);
              if (texts.spelling(part) == null) {
                Concatenation.parts(formula, text)
                    .forEach(each -> formula.axiom(each.eq(part).implies(index.ge(0))));
              }
            });
  }

  private static void standsAt(
      TextTheory texts, Term condition, Term part, Term text, Term offset) {
    texts.formula().axiom(condition.implies(fits(texts, part, text, offset)));
    texts
        .formula()
        .axiom(condition.and(texts.length(part).eq(texts.length(text))).implies(part.eq(text)));
    texts.characters().embed(condition, part, text, offset);
  }

  private static Term fits(TextTheory texts, Term part, Term text, Term offset) {
    return offset.ge(0).and(offset.plus(texts.length(part)).le(texts.length(text)));
  }

  private static Term isNotAt(TextTheory texts, Term part, Term text, Term offset) {
    Characters characters = texts.characters();
    UnaryOperator<Term> differs =
        index -> characters.at(text, offset.plus(index)).ne(characters.at(part, index));
    List<Term> ways = new ArrayList<>(List.of(fits(texts, part, text, offset).not()));
    String known = texts.spelling(part);
    if (known != null && known.length() <= Characters.MAX_SPELLED) {
      for (int i = 0; i < Texts.length(known); i++) {
        ways.add(differs.apply(Term.of(i)));
      }
    } else {
      Term index = texts.formula().apply("mismatch_at", TermSort.INT, part, text, offset);
      ways.add(Term.all(index.ge(0), index.lt(texts.length(part)), differs.apply(index)));
    }
    return Term.any(ways);
  }

  /** LIKE and its kin, with or without an escape character. */
  static Rule like(Call call, boolean ignoringCase, boolean negated) {
    String like = Operands.text(call.operand(1));
    String escape = call.operands().size() == 2 ? "" : Operands.text(call.operand(2));
    boolean plainEscape =
        escape != null
            && escape.length() <= 1
            && Texts.isAscii(escape)
            && escape
                .chars()
                .noneMatch(c -> Character.isLetter(c) || c == '%' || c == '_' || c == 0);
    TextPattern pattern =
        like == null || escape == null || !plainEscape
            ? null
            : TextPattern.ofLike(ignoringCase ? like.toLowerCase(Locale.ROOT) : like, escape);
    if (like == null || pattern == null) {
      return "".equals(escape)
          ? Entry.strict()
          : Entry.strict().raising(FaultKind.INVALID_ARGUMENT);
    }
    return ignoringCase && !Texts.isAscii(like)
        ? Entry.strict()
        : matching(pattern, ignoringCase, negated);
  }

  /** The test that the first operand, or its lower case, is in a pattern; or that it is not. */
  static Entry matching(TextPattern pattern, boolean lowered, boolean negated) {
    Function<String, Optional<Boolean>> matches =
        text ->
            lowered
                ? LetterCase.LOWER.apply(text).flatMap(pattern::matches)
                : pattern.matches(text);
    return Entry.strict()
        .giving(
            operands ->
                Operands.evaluate(
                    operands.subList(0, 1),
                    operands.get(0).within(pattern.lengths()).isEmpty()
                        ? ValueSet.booleans(!negated, negated)
                        : EITHER,
                    row ->
                        matches
                            .apply(Texts.text(row.get(0)))
                            .map(found -> Literal.of(found != negated))))
        .refining(
            (result, operands) ->
                (negated ? result.mayBeTrue() : result.mayBeFalse())
                    ? operands
                    : Operands.replace(operands, 0, operands.get(0).within(pattern.lengths())))
        .valued(
            site -> {
              Term text =
                  lowered ? LetterCase.LOWER.of(Texts.theory(site), site.value(0)) : site.value(0);
              return pattern.holds(site.formula(), text).eq(Term.of(!negated));
            });
  }
}
