package dev.surety.core.value;

import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * Text as SMT terms. Each text is a real, in DuckDB's order of texts, and has a length and {@link
 * Characters} that are uninterpreted functions of that real. The solver's own theory of strings is
 * not used: it is slow, and its work is hard to limit.
 */
public final class TextTheory implements Theory {
  /** The empty text, which is the least. */
  public static final Term EMPTY = Term.real(BigDecimal.ZERO);

  private final Formula formula;
  private final Map<String, Term> constants =
      new TreeMap<>((a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray()));
  private final Map<Term, String> spellings = new HashMap<>(Map.of(EMPTY, ""));
  private final Set<Term> stored = new LinkedHashSet<>();
  private final Map<Term, Term> lengths = new LinkedHashMap<>();
  private final List<TextDecoder.Suggestion> suggestions = new ArrayList<>();
  @Nullable private Characters characters;
  @Nullable private TextDecoder decoder;
  private int ordered;

  private TextTheory(Formula formula) {
    this.formula = formula;
  }

  public static TextTheory of(Formula formula) {
    return formula.theory(TextTheory.class, TextTheory::new);
  }

  public Formula formula() {
    return formula;
  }

  public Term constant(String text) {
    if (text.isEmpty()) {
      return EMPTY;
    }
    Term term = constants.computeIfAbsent(text, key -> formula.fresh("text_" + key, TermSort.REAL));
    spellings.put(term, text);
    return term;
  }

  /** The text of a {@link #constant}; null for any other term. */
  @Nullable
  public String spelling(Term text) {
    return spellings.get(text);
  }

  /** That a real stands for some text that DuckDB can hold. */
  public Term isText(Term text) {
    stored.add(text);
    return text.ge(0);
  }

  /**
   * The number of characters. That of a computed text has no upper bound, since the axioms that
   * define it must hold even where it is too long to compute.
   */
  public Term length(Term text) {
    String known = spelling(text);
    return known != null ? Term.of(known.codePointCount(0, known.length())) : measure(text);
  }

  private Term measure(Term text) {
    Term length = lengths.get(text);
    if (length == null) {
      length = formula.apply("length", TermSort.INT, text);
      lengths.put(text, length);
      formula.axiom(Term.all(text.ge(0), length.ge(0), length.le(0).eq(text.eq(EMPTY))));
      if (stored.contains(text)) {
        formula.axiom(length.le(ValueSet.MAX_LENGTH));
      }
    }
    return length;
  }

  /** Whether a term is the length of a text, and so not negative. */
  boolean isLength(Term term) {
    return term.arguments().size() == 1 && term.equals(lengths.get(term.arguments().get(0)));
  }

  public Characters characters() {
    if (characters == null) {
      characters = new Characters(this);
    }
    return characters;
  }

  /**
   * Tells {@link #decode} how to write a text in a model where a condition holds: from a number,
   * and filled from the left to its length.
   */
  public void suggest(
      Term text, Term condition, Term number, Function<BigDecimal, String> write, char fill) {
    suggestions.add(new TextDecoder.Suggestion(text, condition, number, write, fill));
  }

  /** The terms whose values {@link #decode} needs, for this text or any other. */
  List<Term> probes() {
    formula.saturate();
    Set<Term> probes = new LinkedHashSet<>(constants.values());
    probes.addAll(lengths.keySet());
    probes.addAll(lengths.values());
    reads().forEach(read -> probes.addAll(Lists.concat(read.arguments(), List.of(read))));
    suggestions.forEach(suggestion -> probes.addAll(suggestion.terms()));
    return Lists.filter(probes, probe -> probe.constant() == null);
  }

  /** A text that fits what the model says of {@code text}; different reals give different texts. */
  String decode(Term text, Map<Term, BigDecimal> model) {
    if (decoder == null || !decoder.reads(model)) {
      decoder = new TextDecoder(model, spellings, lengths, reads(), suggestions);
      stored.forEach(decoder::reserve);
    }
    return decoder.decode(text);
  }

  private Collection<Term> reads() {
    return characters == null ? List.of() : characters.reads();
  }

  @Override
  public void saturate() {
    if (characters != null) {
      characters.saturate();
    }
    if (ordered < constants.size()) {
      ordered = constants.size();
      Term previous = EMPTY;
      for (Term term : constants.values()) {
        formula.axiom(previous.lt(term));
        previous = term;
      }
    }
    if (!lengths.isEmpty()) {
      for (Term term : constants.values()) {
        formula.axiom(formula.apply("length", TermSort.INT, term).eq(length(term)));
      }
    }
  }
}
