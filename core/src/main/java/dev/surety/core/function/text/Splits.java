package dev.surety.core.function.text;

import dev.surety.core.function.Entry;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import javax.annotation.Nullable;

/** The pieces of a text between the places where a separator stands. */
public final class Splits {
  /** The pieces up to this one are defined exactly. */
  private static final int EXACT_PIECES = 4;

  private static final String SPLIT = "string_split";

  private Splits() {}

  /** {@code string_split}. A NULL separator splits nothing. */
  static Rule list(Call call) {
    return Entry.seeingNulls()
        .giving(operands -> ValueSet.any(call.type()).withNull(operands.get(0).mayBeNull()))
        .encoded(
            site -> {
              Symbolic list = site.opaque();
              Term known = site.formula().apply(SPLIT, TermSort.REAL, site.value(0), site.value(1));
              return site.result(
                  site.operand(0).isNull(), site.operand(1).isNull().ite(list.value(), known));
            });
  }

  /** {@code split_part}. */
  static Rule part() {
    return Entry.strict()
        .giving(operands -> Texts.ofLength(0, Texts.most(operands.get(0))))
        .valued(
            site -> {
              Symbolic piece = piece(site, site.value(0), site.value(1), site.value(2));
              return piece.isNull().ite(TextTheory.EMPTY, piece.value());
            });
  }

  /** An element of a list that is {@code string_split} by a constant; null for any other list. */
  @Nullable
  public static Symbolic element(Site site, Term list, Term number) {
    return isSplit(site.formula(), list)
        ? piece(site, list.arguments().get(0), list.arguments().get(1), number)
        : null;
  }

  /** The symbol's name proves nothing, as a column may have it too. */
  private static boolean isSplit(Formula formula, Term list) {
    return list.operator().startsWith(SPLIT)
        && list.equals(formula.apply(SPLIT, SPLIT, TermSort.REAL, list.arguments()));
  }

  /** The piece with a number, counted from one or back from -1; NULL if there are too few. */
  private static Symbolic piece(Site site, Term text, Term separator, Term number) {
    TextTheory texts = Texts.theory(site);
    Formula formula = site.formula();
    String known = texts.spelling(separator);
    BigDecimal count = number.constant();
    boolean separates = known != null && !known.isEmpty();
    if (separates && count != null && Range.of(1, EXACT_PIECES).contains(count)) {
      Term rest = text;
      Term missing = Term.FALSE;
      for (int i = 1; i < count.intValue(); i++) {
        Term index = Searches.indexOf(texts, rest, separator);
        Term start = index.plus(texts.length(separator));
        missing = missing.or(index.lt(0));
        rest = Slices.slice(texts, rest, start, texts.length(rest).minus(start));
      }
      Term end = Searches.indexOf(texts, rest, separator);
      return site.result(
          missing, Slices.slice(texts, rest, Term.of(0), end.lt(0).ite(texts.length(rest), end)));
    }
    Term piece = Slices.someSlice(texts, text, "piece", List.of(text, separator, number));
    if (separates) {
      formula.axiom(Searches.indexOf(texts, piece, separator).lt(0));
    }
    Term missing = formula.apply("no_piece", TermSort.BOOL, text, separator, number);
    return site.result(Term.all(number.ne(Term.of(1)), number.ne(Term.of(-1)), missing), piece);
  }
}
