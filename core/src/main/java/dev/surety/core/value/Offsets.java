package dev.surety.core.value;

import dev.surety.core.smt.Term;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Positions in texts, as sums in one normal form. A position that is moved into a part of a text
 * and back is then the same term again, which is what lets {@link Characters} come to rest.
 */
final class Offsets {
  private static final Term ONE = Term.of(1);

  /** Shared sums could otherwise be walked an exponential number of times. */
  private static final int MAX_STEPS = 200;

  private final TextTheory texts;
  private final Map<Term, Integer> ranks = new HashMap<>();
  private int steps;

  Offsets(TextTheory texts) {
    this.texts = texts;
  }

  Term normal(Term offset) {
    Term sum = Term.of(0);
    for (Map.Entry<Term, BigDecimal> part : parts(offset).entrySet()) {
      sum = sum.plus(part.getKey().times(Term.integer(part.getValue())));
    }
    return sum;
  }

  /** Whether the position lies outside the text whatever the lengths of all texts are. */
  boolean isOutside(Term text, Term index) {
    return isNeverNegative(index.minus(texts.length(text)))
        || isNeverNegative(index.negate().minus(1));
  }

  private boolean isNeverNegative(Term offset) {
    for (Map.Entry<Term, BigDecimal> part : parts(offset).entrySet()) {
      int sign = part.getValue().signum();
      if (sign < 0 || (sign > 0 && !part.getKey().equals(ONE) && !texts.isLength(part.getKey()))) {
        return false;
      }
    }
    return true;
  }

  private Map<Term, BigDecimal> parts(Term offset) {
    Map<Term, BigDecimal> parts = new TreeMap<>(Comparator.comparingInt(this::rank));
    steps = 0;
    collect(offset, BigDecimal.ONE, parts);
    return parts;
  }

  private int rank(Term term) {
    int next = ranks.size();
    return ranks.computeIfAbsent(term, key -> next);
  }

  private void collect(Term term, BigDecimal factor, Map<Term, BigDecimal> parts) {
    BigDecimal constant = term.constant();
    String operator = ++steps < MAX_STEPS ? term.operator() : "";
    BigDecimal scale = operator.equals("*") ? term.arguments().get(0).constant() : null;
    if (constant != null) {
      parts.merge(ONE, constant.multiply(factor), BigDecimal::add);
    } else if (operator.equals("+")) {
      term.arguments().forEach(argument -> collect(argument, factor, parts));
    } else if (scale != null) {
      collect(term.arguments().get(1), factor.multiply(scale), parts);
    } else {
      parts.merge(term, factor, BigDecimal::add);
    }
  }
}
