package dev.surety.core.value;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Text as SMT terms: each text is a real, in DuckDB's order of texts, with a length. */
public final class TextTheory implements Theory {
  private final Formula formula;
  private final Map<String, Term> constants =
      new TreeMap<>((a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray()));

  private TextTheory(Formula formula) {
    this.formula = formula;
  }

  public static TextTheory of(Formula formula) {
    return formula.theory(TextTheory.class, TextTheory::new);
  }

  public Term constant(String text) {
    return constants.computeIfAbsent(
        text,
        key ->
            key.isEmpty()
                ? Term.real(BigDecimal.ZERO)
                : formula.fresh("text_" + key, TermSort.REAL));
  }

  /** That a real stands for some text. The empty text, 0, is the least. */
  public Term isText(Term text) {
    return text.ge(0);
  }

  /** The number of characters. */
  public Term length(Term text) {
    Term length = formula.apply("length", TermSort.INT, text);
    formula.axiom(length.between(0, ValueSet.MAX_LENGTH).and(length.eq(0).eq(text.eq(0))));
    constants.forEach(
        (known, term) ->
            formula.axiom(
                formula
                    .apply("length", TermSort.INT, term)
                    .eq(known.codePointCount(0, known.length()))));
    return length;
  }

  /** The terms whose values {@link #decode} needs. */
  List<Term> probes(Term text) {
    return List.copyOf(constants.values());
  }

  /** A text that fits what the model says of {@code text}; different reals give different texts. */
  String decode(Term text, Map<Term, BigDecimal> model) {
    BigDecimal code = Objects.requireNonNull(model.get(text));
    for (Map.Entry<String, Term> known : constants.entrySet()) {
      if (code.equals(model.get(known.getValue()))) {
        return known.getKey();
      }
    }
    return code.signum() == 0 ? "" : "t" + code.stripTrailingZeros().toPlainString();
  }

  @Override
  public void saturate() {
    Term previous = Term.real(BigDecimal.ZERO);
    for (Term term : constants.values()) {
      if (term.constant() == null) {
        formula.axiom(previous.lt(term));
      }
      previous = term;
    }
  }
}
