package dev.surety.core.function.text;

import dev.surety.core.function.Entry;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.Theory;
import dev.surety.core.value.Characters;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Texts joined end to end. Two that are equal, and cut at the same places, have equal parts; and
 * the characters at the cuts show that they are cut alike, if the separators cannot occur in the
 * parts.
 */
final class Concatenation implements Theory {
  private static final int MAX_PARTS = 32;
  private static final int FEW_PARTS = 3;
  private static final int MAX_ALIKE = 6;
  private static final int MAX_SHAPES = 16;

  private final TextTheory texts;
  private final Formula formula;
  private final Set<Term> joined = new HashSet<>();
  private final Map<List<String>, List<Term>> byShape = new LinkedHashMap<>();

  private Concatenation(Formula formula) {
    this.formula = formula;
    this.texts = TextTheory.of(formula);
  }

  static Term of(Formula formula, List<Term> parts) {
    return formula.theory(Concatenation.class, Concatenation::new).join(parts);
  }

  /** The parts of a concatenation; of any other text, itself. */
  static List<Term> parts(Formula formula, Term text) {
    boolean isJoined =
        formula.theory(Concatenation.class, Concatenation::new).joined.contains(text);
    return isJoined ? text.arguments() : List.of(text);
  }

  /** {@code ||}. */
  static Rule strict() {
    return Entry.strict()
        .giving(Concatenation::transfer)
        .valued(site -> of(site.formula(), Lists.map(site.operands(), Symbolic::value)))
        .injective();
  }

  /** {@code concat}, which reads NULL as the empty text. */
  static Rule skippingNulls() {
    return Entry.seeingNulls()
        .giving(operands -> transfer(Lists.map(operands, Concatenation::orEmpty)))
        .valued(site -> of(site.formula(), Lists.map(site.operands(), Concatenation::orEmpty)))
        .injective();
  }

  /** {@code concat_ws}, which puts its first operand between those others that are not NULL. */
  static Rule separated() {
    return Entry.seeingNulls()
        .giving(Concatenation::transferSeparated)
        .encoded(
            site -> {
              List<Term> parts = new ArrayList<>();
              Term started = Term.FALSE;
              for (Symbolic operand : site.operands().subList(1, site.operands().size())) {
                parts.add(started.and(operand.isPresent()).ite(site.value(0), TextTheory.EMPTY));
                parts.add(orEmpty(operand));
                started = started.or(operand.isPresent());
              }
              return site.result(site.operand(0).isNull(), of(site.formula(), parts));
            })
        .injective((operand, operands) -> operand > 0);
  }

  private static Term orEmpty(Symbolic text) {
    return text.isNull().ite(TextTheory.EMPTY, text.value());
  }

  private static ValueSet orEmpty(ValueSet texts) {
    return texts.mayBeNull() ? texts.withNull(false).union(ValueSet.of(Literal.of(""))) : texts;
  }

  static ValueSet transfer(List<ValueSet> parts) {
    ValueSet bounds =
        Texts.ofLength(
            parts.stream().mapToLong(Texts::least).sum(),
            parts.stream().mapToLong(Texts::most).sum());
    // Doubling a constant again and again must not fill the memory.
    return bounds.isEmpty() || Texts.most(bounds) > 1_000
        ? bounds
        : Texts.evaluate(parts, bounds, row -> Literal.of(String.join("", row)));
  }

  private static ValueSet transferSeparated(List<ValueSet> operands) {
    ValueSet separator = operands.get(0).withNull(false);
    if (separator.isEmpty()) {
      return operands.get(0);
    }
    List<ValueSet> parts = new ArrayList<>();
    boolean surelyStarted = false;
    for (ValueSet operand : operands.subList(1, operands.size())) {
      if (!parts.isEmpty()) {
        parts.add(orEmpty(separator.withNull(!surelyStarted || operand.mayBeNull())));
      }
      parts.add(orEmpty(operand));
      surelyStarted |= !operand.mayBeNull();
    }
    return transfer(parts).withNull(operands.get(0).mayBeNull());
  }

  private Term join(List<Term> operands) {
    List<Term> parts = new ArrayList<>();
    for (Term operand : operands) {
      if (joined.contains(operand) && parts.size() + operand.arguments().size() <= MAX_PARTS) {
        parts.addAll(operand.arguments());
      } else if (!operand.equals(TextTheory.EMPTY)) {
        parts.add(operand);
      }
    }
    if (parts.size() < 2) {
      return parts.isEmpty() ? TextTheory.EMPTY : parts.get(0);
    }
    Term whole = texts.characters().derive("concat", parts, this::define);
    joined.add(whole);
    return whole;
  }

  private void define(Term whole) {
    List<Term> parts = whole.arguments();
    formula.axiom(texts.length(whole).eq(cuts(whole).get(parts.size())));
    if (parts.size() > MAX_PARTS) {
      return;
    }
    parts.forEach(
        part -> formula.axiom(texts.length(part).eq(texts.length(whole)).implies(whole.eq(part))));
    List<Term> alike =
        byShape.computeIfAbsent(
            Lists.map(parts, part -> Objects.requireNonNullElse(texts.spelling(part), "")),
            key -> new ArrayList<>());
    if (alike.size() < MAX_ALIKE) {
      alike.forEach(other -> relate(whole, other));
      alike.add(whole);
    }
    // Each read of the whole is a read of every part, so a long one waits until it is asked for.
    Characters characters = texts.characters();
    characters.onWaking(whole, () -> embedParts(whole));
    if (parts.size() <= FEW_PARTS) {
      characters.wake(whole);
    }
    byShape.values().stream()
        .limit(MAX_SHAPES)
        .filter(others -> !others.equals(alike))
        .flatMap(List::stream)
        .forEach(other -> contrast(whole, other));
  }

  /**
   * Two of different shapes differ by their constant starts, or else their characters must tell.
   */
  private void contrast(Term first, Term second) {
    String start = Objects.requireNonNullElse(texts.spelling(first.arguments().get(0)), "");
    String other = Objects.requireNonNullElse(texts.spelling(second.arguments().get(0)), "");
    if (start.startsWith(other) || other.startsWith(start)) {
      texts.characters().wake(first);
      texts.characters().wake(second);
    } else {
      formula.axiom(first.ne(second));
    }
  }

  private void embedParts(Term whole) {
    List<Term> cuts = cuts(whole);
    for (int i = 0; i < whole.arguments().size(); i++) {
      texts.characters().embed(Term.TRUE, whole.arguments().get(i), whole, cuts.get(i));
    }
  }

  private void relate(Term first, Term second) {
    List<Term> cuts = cuts(first);
    List<Term> otherCuts = cuts(second);
    for (int i = 0; i < first.arguments().size(); i++) {
      Term startAlike = first.eq(second).and(cuts.get(i).eq(otherCuts.get(i)));
      Term endAlike = first.eq(second).and(cuts.get(i + 1).eq(otherCuts.get(i + 1)));
      Term part = first.arguments().get(i);
      Term other = second.arguments().get(i);
      formula.axiom(startAlike.and(endAlike).implies(part.eq(other)));
      if (!part.equals(other) && i + 1 < first.arguments().size()) {
        formula.axiom(
            startAlike.implies(
                runsInto(other, first, i, true).and(runsInto(part, second, i, true))));
      }
      if (!part.equals(other) && i > 0) {
        formula.axiom(
            endAlike.implies(
                runsInto(other, first, i, false).and(runsInto(part, second, i, false))));
      }
    }
    texts.characters().align(first, second);
  }

  /**
   * That {@code rival}, which starts (or ends) where a part does, has the nearest character of the
   * next (or previous) part just beyond it, if it is the longer.
   */
  private Term runsInto(Term rival, Term whole, int index, boolean forwards) {
    Characters characters = texts.characters();
    Term length = texts.length(whole.arguments().get(index));
    Term neighbour = whole.arguments().get(forwards ? index + 1 : index - 1);
    Term beyond =
        characters.at(rival, forwards ? length : texts.length(rival).minus(length).minus(1));
    Term nearest =
        characters.at(neighbour, forwards ? Term.of(0) : texts.length(neighbour).minus(1));
    return texts
        .length(rival)
        .gt(length)
        .and(texts.length(neighbour).gt(0))
        .implies(beyond.eq(nearest));
  }

  /** Where each part starts, and the last ends. */
  private List<Term> cuts(Term whole) {
    List<Term> cuts = new ArrayList<>(List.of(Term.of(0)));
    for (Term part : whole.arguments()) {
      cuts.add(cuts.get(cuts.size() - 1).plus(texts.length(part)));
    }
    return cuts;
  }

  @Override
  public void saturate() {
    // Its axioms are stated as each text is first used.
  }
}
