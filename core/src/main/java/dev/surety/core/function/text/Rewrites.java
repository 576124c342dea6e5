package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Characters;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The functions that make a text of the characters of others. */
final class Rewrites {
  /** The longest result that is worked out. */
  private static final int MAX_EVALUATED = 1_000;

  /** The most bytes of one character. */
  static final int WIDEST = 4;

  private Rewrites() {}

  /** {@code lpad}, or else {@code rpad}. Both also cut a text that is too long. */
  static Rule pad(Call call, boolean left) {
    Fault noPadding =
        new Fault(
            FaultKind.INVALID_ARGUMENT,
            false,
            operands ->
                operands.get(2).mayBeZero()
                    && Texts.most(operands.get(1)) > Texts.least(operands.get(0)),
            site ->
                site.value(2)
                    .eq(TextTheory.EMPTY)
                    .and(site.value(1).gt(Texts.theory(site).length(site.value(0)))),
            () ->
                Optional.of(
                    Exprs.and(
                        Exprs.compare("=", call.operand(2), Literal.of("")),
                        Exprs.compare(
                            ">",
                            Cast.to(Type.BIGINT, call.operand(1)),
                            Call.of("length", Type.BIGINT, call.operand(0))))));
    return Entry.strict()
        .raising(noPadding)
        .giving(
            operands ->
                Texts.ofLength(
                    Math.max(0, Texts.least(operands.get(1))),
                    Math.max(0, Texts.most(operands.get(1)))))
        .valued(
            site -> {
              TextTheory texts = Texts.theory(site);
              Term width = Texts.max(site.value(1), Term.of(0));
              Term count = Texts.min(width, texts.length(site.value(0)));
              Term kept = Slices.slice(texts, site.value(0), Term.of(0), count);
              Term padding = cycle(texts, site.value(2), width.minus(texts.length(kept)));
              return Concatenation.of(
                  site.formula(), left ? List.of(padding, kept) : List.of(kept, padding));
            });
  }

  /** The characters of a text, over and over, up to a length. */
  static Term cycle(TextTheory texts, Term text, Term length) {
    return texts
        .characters()
        .derive(
            "cycle",
            List.of(text, length),
            result -> {
              texts.formula().axiom(length.ge(0).implies(texts.length(result).eq(length)));
              String known = texts.spelling(text);
              if (known != null && !known.isEmpty()) {
                allOf(texts, result, CharClass.of(known));
              }
            });
  }

  static void allOf(TextTheory texts, Term text, CharClass allowed) {
    texts
        .characters()
        .everywhere(text, index -> allowed.contains(texts.characters().at(text, index)));
  }

  static Rule repeat(Call call) {
    String known = Operands.text(call.operand(0));
    long bytes = known != null && Texts.isAscii(known) ? 1 : WIDEST;
    Function<Long, Long> safeCount = length -> ValueSet.MAX_LENGTH / Math.max(1, length * bytes);
    Fault tooLong =
        Faults.unless(
            FaultKind.OVERFLOW,
            operands ->
                Texts.most(operands.get(1))
                    <= Math.max(1, safeCount.apply(Texts.most(operands.get(0)))),
            site -> site.value(1).le(known == null ? 1 : safeCount.apply((long) known.length())),
            Optional::empty);
    return Entry.strict()
        .raising(tooLong)
        .giving(
            operands ->
                Texts.ofLength(
                    Texts.times(
                        Texts.least(operands.get(0)), Math.max(0, Texts.least(operands.get(1)))),
                    Texts.times(
                        Texts.most(operands.get(0)), Math.max(0, Texts.most(operands.get(1))))))
        .valued(
            site -> {
              TextTheory texts = Texts.theory(site);
              return cycle(
                  texts,
                  site.value(0),
                  texts.length(site.value(0)).times(Texts.max(site.value(1), Term.of(0))));
            });
  }

  static Rule replace() {
    return Entry.strict()
        .giving(Rewrites::transferReplace)
        .valued(site -> rewritten(site, "replace", Rewrites::defineReplace));
  }

  private static ValueSet transferReplace(List<ValueSet> operands) {
    ValueSet text = operands.get(0);
    long shortest = Math.max(1, Texts.least(operands.get(1)));
    long growth = Math.max(1, (Texts.most(operands.get(2)) + shortest - 1) / shortest);
    long least =
        Texts.least(operands.get(2)) >= Texts.most(operands.get(1))
            ? Texts.least(text)
            : Math.min(Texts.least(text), Texts.least(operands.get(2)));
    ValueSet bounds = Texts.ofLength(least, Texts.times(Texts.most(text), growth));
    return Texts.most(bounds) > MAX_EVALUATED
        ? bounds
        : Texts.evaluate(
            operands,
            bounds,
            row ->
                Literal.of(
                    row.get(1).isEmpty()
                        ? row.get(0)
                        : row.get(0).replace(row.get(1), row.get(2))));
  }

  private static void defineReplace(TextTheory texts, Term result) {
    Term text = result.arguments().get(0);
    Term old = result.arguments().get(1);
    Term replacement = result.arguments().get(2);
    Term growth = texts.length(replacement).minus(texts.length(old));
    Term grown = texts.length(result).minus(texts.length(text));
    Term unchanged = old.eq(TextTheory.EMPTY).or(Searches.indexOf(texts, text, old).lt(0));
    texts
        .formula()
        .axiom(
            unchanged.ite(
                result.eq(text),
                Term.all(
                    growth.ge(0).implies(grown.ge(growth)),
                    growth.le(0).implies(grown.le(growth)),
                    texts.length(result).ge(texts.length(replacement)))));
    String removed = texts.spelling(old);
    String added = texts.spelling(replacement);
    if (removed != null && added != null) {
      drawnFrom(
          texts,
          result,
          text,
          Texts.length(removed) == 1 ? CharClass.of(removed) : CharClass.NONE,
          CharClass.of(added));
    }
  }

  static Rule translate() {
    return Entry.strict()
        .giving(operands -> Texts.ofLength(0, Texts.most(operands.get(0))))
        .valued(site -> rewritten(site, "translate", Rewrites::defineTranslate));
  }

  private static void defineTranslate(TextTheory texts, Term result) {
    Term text = result.arguments().get(0);
    Term from = result.arguments().get(1);
    Term to = result.arguments().get(2);
    Term length = texts.length(result);
    texts
        .formula()
        .axiom(
            texts
                .length(to)
                .ge(texts.length(from))
                .ite(length.eq(texts.length(text)), length.le(texts.length(text))));
    String removed = texts.spelling(from);
    String added = texts.spelling(to);
    if (removed != null && added != null) {
      drawnFrom(texts, result, text, CharClass.of(removed), CharClass.of(added));
    }
  }

  /** {@code reverse}, which keeps the characters of each grapheme in their order. */
  static Rule reverse() {
    return Entry.strict()
        .giving(operands -> ValueSet.of(Type.VARCHAR, operands.get(0).range()))
        .valued(
            site ->
                rewritten(
                    site,
                    "reverse",
                    (texts, result) -> {
                      texts.formula().axiom(texts.length(result).eq(texts.length(site.value(0))));
                      drawnFrom(texts, result, site.value(0), CharClass.NONE, CharClass.NONE);
                    }));
  }

  /** A function of all the operands, which are then the arguments of the term that is defined. */
  static Term rewritten(Site site, String name, BiConsumer<TextTheory, Term> define) {
    TextTheory texts = Texts.theory(site);
    return texts
        .characters()
        .derive(
            name,
            Lists.map(site.operands(), Symbolic::value),
            result -> define.accept(texts, result));
  }

  /** Each character of the result was added, or is one of the source that was not removed. */
  static void drawnFrom(
      TextTheory texts, Term result, Term source, CharClass removed, CharClass added) {
    Characters characters = texts.characters();
    characters.everywhere(
        result,
        index -> {
          Term character = characters.at(result, index);
          Term origin = texts.formula().apply("origin", TermSort.INT, result, source, index);
          Term kept =
              Term.all(
                  origin.ge(0),
                  origin.lt(texts.length(source)),
                  character.eq(characters.at(source, origin)),
                  removed.contains(character).not());
          return added.contains(character).or(kept);
        });
  }
}
