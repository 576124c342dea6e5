package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Characters;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The functions whose result is a stretch of their first operand. */
final class Slices {
  /** The offsets and lengths that {@code substring} takes. */
  private static final Range SUPPORTED = Range.of(-(1L << 32), (1L << 32) - 1);

  private Slices() {}

  /** The {@code count} characters from a position; it means nothing unless the text has them. */
  static Term slice(TextTheory texts, Term text, Term start, Term count) {
    return texts
        .characters()
        .derive(
            "slice",
            List.of(text, start, count),
            part -> {
              Term length = texts.length(text);
              Term inside = Term.all(start.ge(0), count.ge(0), start.plus(count).le(length));
              texts.formula().axiom(inside.or(count.eq(0)).implies(texts.length(part).eq(count)));
              texts.formula().axiom(inside.and(count.eq(length)).implies(part.eq(text)));
              texts.characters().embed(inside, part, text, start);
            });
  }

  /** Some stretch of a text, which the name and arguments determine. */
  static Term someSlice(TextTheory texts, Term text, String name, List<Term> arguments) {
    Formula formula = texts.formula();
    Term start = formula.apply(name + "_start", name + "_start", TermSort.INT, arguments);
    Term count = formula.apply(name + "_count", name + "_count", TermSort.INT, arguments);
    formula.axiom(Term.all(start.ge(0), count.ge(0), start.plus(count).le(texts.length(text))));
    return slice(texts, text, start, count);
  }

  /** {@code substring} of two or three operands, or with {@code single} the subscript of a text. */
  static Rule substring(Call call, boolean single) {
    boolean toTheEnd = !single && call.operands().size() == 2;
    Entry rule =
        Entry.strict()
            .giving(
                operands ->
                    toTheEnd || single
                        ? transferSubstring(
                            operands.get(0),
                            operands.get(1),
                            count(single ? 1 : ValueSet.MAX_LENGTH))
                        : transferSubstring(operands.get(0), operands.get(1), operands.get(2)))
            .valued(
                site ->
                    toTheEnd
                        ? rest(Texts.theory(site), site.value(0), site.value(1))
                        : window(
                            Texts.theory(site),
                            site.value(0),
                            site.value(1),
                            single ? Term.of(1) : site.value(2)));
    for (int i = 1; i < call.operands().size(); i++) {
      rule = rule.raising(Faults.outside(FaultKind.OVERFLOW, call, i, SUPPORTED));
    }
    return rule;
  }

  private static ValueSet count(long count) {
    return ValueSet.of(Literal.of(Type.BIGINT, count));
  }

  private static Term start(Term length, Term offset) {
    return offset.ge(0).ite(offset.minus(1), length.plus(offset));
  }

  private static Term rest(TextTheory texts, Term text, Term offset) {
    Term length = texts.length(text);
    Term start = Texts.max(start(length, offset), Term.of(0));
    return slice(texts, text, start, Texts.max(length.minus(start), Term.of(0)));
  }

  /**
   * DuckDB has two answers, by the column's statistics, for a window that starts before the text
   * and ends within it.
   */
  private static Term window(TextTheory texts, Term text, Term offset, Term count) {
    Term length = texts.length(text);
    Term first = start(length, offset);
    Term start = Texts.max(first, Term.of(0));
    Term exact =
        slice(
            texts,
            text,
            start,
            Texts.max(Texts.min(first.plus(count), length).minus(start), Term.of(0)));
    Term plain = count.ge(0).and(Term.any(offset.ge(0), first.ge(0), offset.plus(count).ge(0)));
    if (plain == Term.TRUE) {
      return exact;
    }
    Term other = someSlice(texts, text, "substring", List.of(text, offset, count));
    texts.formula().axiom(texts.length(other).le(count.abs()));
    return plain.ite(exact, other);
  }

  private static ValueSet transferSubstring(ValueSet text, ValueSet offset, ValueSet count) {
    long most =
        Operands.range(count).magnitude().min(BigDecimal.valueOf(Texts.most(text))).longValue();
    if (Texts.least(offset) < 1 || Texts.least(count) < 0) {
      return Texts.ofLength(0, most);
    }
    ValueSet bounds =
        Texts.ofLength(
            Math.min(Texts.least(count), Math.max(0, Texts.least(text) - Texts.most(offset) + 1)),
            Math.min(most, Math.max(0, Texts.most(text) - Texts.least(offset) + 1)));
    return Operands.evaluate(
        List.of(text, offset, count),
        bounds,
        row ->
            Optional.of(
                cut(
                    Texts.text(row.get(0)),
                    Texts.number(row.get(1)) - 1,
                    Texts.number(row.get(2)))));
  }

  private static Literal cut(String text, long start, long count) {
    int[] kept = text.codePoints().skip(start).limit(count).toArray();
    return Literal.of(new String(kept, 0, kept.length));
  }

  /**
   * {@code left}, or else {@code right}. A negative count says how many characters to leave out.
   */
  static Rule end(Call call, boolean left) {
    Entry rule =
        Entry.strict()
            .giving(operands -> transferEnd(operands, left))
            .valued(
                site -> {
                  TextTheory texts = Texts.theory(site);
                  Term length = texts.length(site.value(0));
                  Term count = kept(length, site.value(1));
                  return slice(
                      texts, site.value(0), left ? Term.of(0) : length.minus(count), count);
                });
    return left
        ? rule.raising(
            Faults.outside(
                FaultKind.OVERFLOW, call, 1, new Range(Type.BIGINT.min(), SUPPORTED.high())))
        : rule;
  }

  private static Term kept(Term length, Term count) {
    return count.ge(0).ite(Texts.min(count, length), Texts.max(length.plus(count), Term.of(0)));
  }

  private static long kept(long length, long count) {
    return count >= 0 ? Math.min(count, length) : Math.max(length + count, 0);
  }

  private static ValueSet transferEnd(List<ValueSet> operands, boolean left) {
    ValueSet text = operands.get(0);
    ValueSet count = operands.get(1);
    ValueSet bounds =
        Texts.least(count) < 0 && Texts.most(count) >= 0
            ? Texts.ofLength(0, Texts.most(text))
            : Texts.ofLength(
                kept(Texts.least(text), Texts.least(count)),
                kept(Texts.most(text), Texts.most(count)));
    return Operands.evaluate(
        operands,
        bounds,
        row -> {
          String whole = Texts.text(row.get(0));
          long kept = kept(Texts.length(whole), Texts.number(row.get(1)));
          return Optional.of(cut(whole, left ? 0 : Texts.length(whole) - kept, kept));
        });
  }

  /** {@code trim}, {@code ltrim} and {@code rtrim}. */
  static Rule trim(boolean left, boolean right) {
    return Entry.strict()
        .giving(
            operands ->
                Texts.evaluate(
                    operands,
                    Texts.ofLength(0, Texts.most(operands.get(0))),
                    row ->
                        trimmed(
                            row.get(0),
                            row.size() == 1 ? CharClass.SPACE : CharClass.of(row.get(1)),
                            left,
                            right)))
        .valued(site -> trimmed(site, left, right));
  }

  private static Literal trimmed(String text, CharClass removed, boolean left, boolean right) {
    int[] characters = text.codePoints().toArray();
    int start = 0;
    int end = characters.length;
    while (left && start < end && removed.contains(characters[start])) {
      start++;
    }
    while (right && start < end && removed.contains(characters[end - 1])) {
      end--;
    }
    return cut(text, start, (long) end - start);
  }

  private static Term trimmed(Site site, boolean left, boolean right) {
    TextTheory texts = Texts.theory(site);
    Term text = site.value(0);
    Term part =
        someSlice(
            texts,
            text,
            site.operands().size() + "trim" + left + right,
            Lists.map(site.operands(), Symbolic::value));
    Term start = part.arguments().get(1);
    Term count = part.arguments().get(2);
    Term end = start.plus(count);
    site.formula()
        .axiom(Term.of(left).or(start.eq(0)).and(Term.of(right).or(end.eq(texts.length(text)))));
    String listed = site.operands().size() == 1 ? null : texts.spelling(site.value(1));
    if (site.operands().size() > 1 && listed == null) {
      return part;
    }
    CharClass removed = listed == null ? CharClass.SPACE : CharClass.of(listed);
    Characters characters = texts.characters();
    UnaryOperator<Term> isRemoved = index -> removed.contains(characters.at(text, index));
    characters.define(
        count,
        () -> {
          characters.everywhere(
              text, index -> index.lt(start).or(index.ge(end)).implies(isRemoved.apply(index)));
          if (left) {
            site.formula().axiom(count.gt(0).implies(isRemoved.apply(start).not()));
            characters.at(text, Term.of(0));
          }
          if (right) {
            site.formula().axiom(count.gt(0).implies(isRemoved.apply(end.minus(1)).not()));
            characters.at(text, texts.length(text).minus(1));
          }
        });
    return part;
  }
}
