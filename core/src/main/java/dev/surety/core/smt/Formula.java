package dev.surety.core.smt;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The symbols and axioms of one obligation.
 *
 * <p>An axiom must be true of the intended meaning of its symbols whatever values their arguments
 * have, even those of a row that does not exist, a NULL, or an operation that raises. One that is
 * not can make every goal unsatisfiable, and so prove anything.
 */
public final class Formula {
  private static final int CHARS_PER_TERM = 10;

  private final int maxTerms;

  private final Map<List<Object>, Term> shared = new HashMap<>();
  private final List<Term> made = new ArrayList<>();
  private final Map<List<Object>, String> symbols = new HashMap<>();
  private final Set<Term> axioms = new LinkedHashSet<>();
  private final Set<Term> details = new LinkedHashSet<>();
  private final Map<Class<?>, Theory> theories = new LinkedHashMap<>();

  public Formula() {
    this(Integer.MAX_VALUE);
  }

  /** A formula that refuses to grow far beyond what a budget admits. */
  public Formula(Budget budget) {
    this(budget.maxLength / CHARS_PER_TERM);
  }

  private Formula(int maxTerms) {
    this.maxTerms = maxTerms;
  }

  /** Thrown when a formula outgrows what is worth giving to a solver. */
  public static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TooLarge() {
      super("the obligation is too large for the solver", null, false, false);
    }
  }

  /** An uninterpreted function, applied. Its name and the sorts identify it. */
  public Term apply(String name, TermSort sort, Term... arguments) {
    return apply(name, name, sort, List.of(arguments));
  }

  /** An uninterpreted function that {@code key} and the sorts identify; the hint is for readers. */
  public Term apply(Object key, String hint, TermSort sort, List<Term> arguments) {
    List<Object> signature = List.of(key, sort, Lists.map(arguments, Term::sort));
    String symbol = symbols.get(signature);
    if (symbol == null) {
      symbol = plain(hint) + "!" + symbols.size();
      symbols.put(signature, symbol);
    }
    return share(symbol, sort, List.copyOf(arguments));
  }

  /** A new unknown. */
  public Term fresh(String hint, TermSort sort) {
    return apply(new Object(), hint, sort, List.of());
  }

  public void axiom(Term truth) {
    if (truth != Term.TRUE) {
      axioms.add(truth);
    }
  }

  /** An axiom that is costly and seldom needed. A {@link Arithmetic#LINEAR} query leaves it out. */
  public void detail(Term truth) {
    details.add(truth);
  }

  /** This formula's one instance of a theory, made on first use. */
  public <T extends Theory> T theory(Class<T> type, Function<Formula, T> create) {
    Theory theory = theories.get(type);
    if (theory == null) {
      theory = create.apply(this);
      theories.put(type, theory);
    }
    return type.cast(theory);
  }

  /** Lets every theory state its axioms. */
  public void saturate() {
    int before;
    do {
      before = axioms.size() + theories.size();
      List.copyOf(theories.values()).forEach(Theory::saturate);
    } while (axioms.size() + theories.size() != before);
  }

  /** The question whether the axioms and {@code goal} can hold together, and with what values. */
  public Query query(Term goal, Arithmetic arithmetic, List<Term> wanted) {
    saturate();
    Set<Term> more = arithmetic == Arithmetic.LINEAR ? Set.of() : details;
    return new Query(
        Lists.concat(axioms, more, List.of(goal)), !details.isEmpty(), arithmetic, wanted);
  }

  /** The number of axioms so far. */
  public int size() {
    return axioms.size();
  }

  /** The terms made so far, constants apart, oldest first. The list grows as more are made. */
  public List<Term> terms() {
    return Collections.unmodifiableList(made);
  }

  Term share(String operator, TermSort sort, List<Term> arguments) {
    List<Object> key = List.of(operator, arguments);
    Term term = shared.get(key);
    if (term == null) {
      if (shared.size() >= maxTerms) {
        throw new TooLarge();
      }
      term = new Term(this, operator, sort, arguments, null);
      shared.put(key, term);
      made.add(term);
    }
    return term;
  }

  private static String plain(String hint) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < Math.min(hint.length(), 24); i++) {
      char c = hint.charAt(i);
      name.append(c < 128 && (Character.isLetter(c) || (i > 0 && Character.isDigit(c))) ? c : '_');
    }
    return name.toString();
  }
}
