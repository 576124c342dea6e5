package dev.surety.core.value;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Watches how a formula uses its texts. Where it compares two, or chooses between them, what is
 * known of the characters of one bears on the other.
 */
final class TextUses {
  private static final int MAX_SPELLED_COMPARISONS = 64;

  /** The longest branch of a choice that is read for its own sake. */
  private static final int MAX_GLANCED = 12;

  private final TextTheory texts;
  private final Formula formula;
  private final Characters characters;
  private final Map<Term, Runnable> unused = new HashMap<>();
  private final Set<Term> computed = new HashSet<>();
  private int scanned;
  private int spelled;

  TextUses(TextTheory texts, Characters characters) {
    this.texts = texts;
    this.formula = texts.formula();
    this.characters = characters;
  }

  void onFirstUse(Term computedText, Runnable action) {
    computed.add(computedText);
    unused.put(computedText, action);
  }

  /** Looks at the new terms. The comparisons in the theory's own axioms need no more axioms. */
  void scan(boolean withComparisons) {
    List<Term> terms = formula.terms();
    while (scanned < terms.size()) {
      Term term = terms.get(scanned++);
      List<Term> arguments = term.arguments();
      for (Term argument : arguments) {
        Runnable action = unused.remove(argument);
        if (action != null) {
          action.run();
        }
      }
      if (term.sort() == TermSort.REAL && term.operator().equals("ite")) {
        choice(term, arguments.get(1));
        choice(term, arguments.get(2));
      } else if (withComparisons
          && term.operator().equals("=")
          && arguments.get(0).sort() == TermSort.REAL) {
        comparison(arguments.get(0), arguments.get(1));
      }
    }
  }

  private void choice(Term result, Term branch) {
    if (branch.constant() != null) {
      return;
    }
    String known = texts.spelling(branch);
    if (known != null) {
      characters.onWaking(result, () -> mayBe(result, branch, known.length()));
      return;
    }
    if (computed.contains(branch)) {
      computed.add(result);
    }
    characters.align(result, branch);
  }

  private void mayBe(Term text, Term constant, int length) {
    characters.everywhere(
        text,
        index ->
            text.eq(constant)
                .implies(characters.at(text, index).eq(characters.at(constant, index))));
    for (int i = 0; length <= MAX_GLANCED && i < length; i++) {
      characters.glance(text, Term.of(i));
    }
  }

  private void comparison(Term first, Term second) {
    if (first.constant() != null || second.constant() != null) {
      return;
    }
    if (texts.spelling(second) != null) {
      characters.onWaking(first, () -> spell(first, second));
    } else if (texts.spelling(first) != null) {
      characters.onWaking(second, () -> spell(second, first));
    } else {
      characters.align(first, second);
      if (computed.contains(first) || computed.contains(second)) {
        characters.onWaking(first, () -> tellApart(first, second));
      }
    }
  }

  /** A text equals a constant just if it has its length and its characters. */
  private void spell(Term text, Term constant) {
    int length = Objects.requireNonNull(texts.length(constant).constant()).intValue();
    if (length > Characters.MAX_SPELLED || spelled++ >= MAX_SPELLED_COMPARISONS) {
      return;
    }
    List<Term> same = new ArrayList<>(List.of(texts.length(text).eq(length)));
    for (int i = 0; i < length; i++) {
      same.add(characters.at(text, Term.of(i)).eq(characters.at(constant, Term.of(i))));
    }
    formula.axiom(text.eq(constant).eq(Term.all(same)));
  }

  /** Two texts of one length are equal, or differ at some position. */
  private void tellApart(Term first, Term second) {
    Term length = texts.length(first);
    Term index = formula.apply("mismatch", TermSort.INT, first, second);
    Term differ =
        Term.all(
            index.ge(0),
            index.lt(length),
            characters.at(first, index).ne(characters.at(second, index)));
    formula.axiom(Term.any(first.eq(second), length.ne(texts.length(second)), differ));
  }
}
