package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The functions between texts and numbers that measure or encode them. */
final class Measures {
  private static final int LAST_CODE_POINT = 0x10_FFFF;

  private Measures() {}

  static Rule length() {
    return Entry.strict()
        .giving(
            operands ->
                Texts.evaluate(
                    operands,
                    ValueSet.of(Type.BIGINT, operands.get(0).range()),
                    row -> Literal.of(Type.BIGINT, Texts.length(row.get(0)))))
        .refining(
            (result, operands) ->
                List.of(nonEmptyUnless(result.mayBeZero(), operands.get(0).within(result.range()))))
        .valued(site -> Texts.theory(site).length(site.value(0)));
  }

  private static ValueSet nonEmptyUnless(boolean mayBeEmpty, ValueSet texts) {
    return mayBeEmpty ? texts : texts.withoutZero();
  }

  /** A count of something of which each character has between {@code least} and {@code most}. */
  static Rule size(String name, int least, int most) {
    return Entry.strict()
        .giving(
            operands -> {
              ValueSet text = operands.get(0);
              long shortest = Math.max(Math.min(1, Texts.least(text)), least * Texts.least(text));
              return ValueSet.of(Type.BIGINT, Range.of(shortest, most * Texts.most(text)));
            })
        .valued(
            site -> {
              Term length = Texts.theory(site).length(site.value(0));
              Term size = site.formula().apply(name, TermSort.INT, site.value(0));
              site.formula()
                  .axiom(
                      size.between(length.times(least), length.times(most))
                          .and(size.eq(0).eq(length.eq(0))));
              return size;
            });
  }

  /** The code point of the first character, or {@code ofEmpty}. */
  static Rule firstCharacter(int ofEmpty) {
    return Entry.strict()
        .giving(
            operands ->
                Texts.evaluate(
                    operands,
                    ValueSet.of(
                        Type.INTEGER,
                        Range.of(operands.get(0).mayBeZero() ? ofEmpty : 0, LAST_CODE_POINT)),
                    row ->
                        Literal.of(
                            Type.INTEGER,
                            row.get(0).isEmpty() ? ofEmpty : row.get(0).codePointAt(0))))
        .valued(
            site -> {
              Term first = Texts.theory(site).characters().at(site.value(0), Term.of(0));
              site.formula()
                  .axiom(site.value(0).eq(TextTheory.EMPTY).or(first.between(0, LAST_CODE_POINT)));
              return site.value(0).eq(TextTheory.EMPTY).ite(Term.of(ofEmpty), first);
            });
  }

  /** {@code chr}. */
  static Rule character(Call call) {
    Range all = Range.of(0, LAST_CODE_POINT);
    Range surrogates = Range.of(Character.MIN_SURROGATE, Character.MAX_SURROGATE);
    Function<Site, Term> exists =
        site -> Operands.liesIn(site, 0, all).and(Operands.liesIn(site, 0, surrogates).not());
    Predicate<ValueSet> allExist =
        codes -> Operands.liesIn(codes, all) && codes.within(surrogates).isEmpty();
    Expr code = call.operand(0);
    return Entry.strict()
        .raising(
            new Fault(
                FaultKind.INVALID_ARGUMENT,
                false,
                operands -> !allExist.test(operands.get(0)),
                site -> exists.apply(site).not(),
                () ->
                    Optional.of(
                        Exprs.or(
                            Faults.isOutside(code, all),
                            Exprs.not(Faults.isOutside(code, surrogates))))))
        .giving(
            operands ->
                allExist.test(operands.get(0))
                    ? Operands.evaluate(
                        operands,
                        Texts.ofLength(1, 1),
                        row ->
                            Optional.of(
                                Literal.of(Character.toString((int) Texts.number(row.get(0))))))
                    : Texts.ofLength(1, 1))
        .valued(
            site ->
                Rewrites.rewritten(
                    site,
                    "chr",
                    (texts, text) -> {
                      Term first = texts.characters().at(text, Term.of(0));
                      site.formula()
                          .axiom(
                              texts
                                  .length(text)
                                  .eq(1)
                                  .and(exists.apply(site).implies(first.eq(site.value(0)))));
                    }))
        .injective();
  }

  /** A distance in edits, which is zero just between equal texts. */
  static Rule distance() {
    return Entry.strict()
        .giving(ValueSet.of(Type.BIGINT, Range.of(0, ValueSet.MAX_LENGTH)))
        .encoded(
            site -> {
              Symbolic distance = site.opaque();
              site.formula().axiom(distance.value().eq(0).eq(site.value(0).eq(site.value(1))));
              return distance;
            });
  }

  /** A similarity between zero and one. */
  static Entry similarity() {
    return Entry.strict().giving(ValueSet.of(Type.DOUBLE, Range.of(0, 1)));
  }
}
