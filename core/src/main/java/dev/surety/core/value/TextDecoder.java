package dev.surety.core.value;

import dev.surety.core.smt.Term;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Turns the reals of one model into plain texts that have the model's lengths and characters. */
final class TextDecoder {
  private static final int LONGEST = 5_000;
  private static final int LETTERS = 26;
  private static final int MAX_ATTEMPTS = 1_000;

  private final Map<Term, BigDecimal> model;
  private final TreeMap<BigDecimal, String> texts = new TreeMap<>();
  private final Set<String> taken = new HashSet<>();
  private final TreeSet<BigDecimal> reserved = new TreeSet<>();
  private final Map<BigDecimal, Integer> lengths = new TreeMap<>();
  private final Map<BigDecimal, Map<Integer, Integer>> characters = new TreeMap<>();
  private final Map<BigDecimal, Suggestion> suggested = new TreeMap<>();

  /** How to write a text from a number, where a condition holds. */
  static final class Suggestion {
    private final Term text;
    private final Term condition;
    private final Term number;
    private final Function<BigDecimal, String> write;
    private final char fill;

    Suggestion(
        Term text, Term condition, Term number, Function<BigDecimal, String> write, char fill) {
      this.text = text;
      this.condition = condition;
      this.number = number;
      this.write = write;
      this.fill = fill;
    }

    List<Term> terms() {
      return List.of(text, condition, number);
    }
  }

  TextDecoder(
      Map<Term, BigDecimal> model,
      Map<Term, String> constants,
      Map<Term, Term> measured,
      Collection<Term> reads,
      List<Suggestion> suggestions) {
    this.model = model;
    taken.addAll(constants.values());
    constants.forEach((term, text) -> valueOf(term).ifPresent(code -> texts.put(code, text)));
    measured.forEach(
        (text, length) ->
            valueOf(text)
                .ifPresent(code -> small(length, LONGEST).ifPresent(n -> lengths.put(code, n))));
    reads.forEach(this::learn);
    for (Suggestion suggestion : suggestions) {
      if (small(suggestion.condition, 1).orElse(0) == 1 && valueOf(suggestion.number).isPresent()) {
        valueOf(suggestion.text).ifPresent(code -> suggested.putIfAbsent(code, suggestion));
      }
    }
  }

  /** A character that no person would write is one that the solver was free to choose. */
  private void learn(Term read) {
    Optional<BigDecimal> code = valueOf(read.arguments().get(0));
    Optional<Integer> index = small(read.arguments().get(1), LONGEST);
    int character = small(read, '~').orElse(0);
    if (code.isPresent() && index.isPresent() && character >= ' ') {
      characters.computeIfAbsent(code.get(), key -> new HashMap<>()).put(index.get(), character);
    }
  }

  private Optional<BigDecimal> valueOf(Term term) {
    return Optional.ofNullable(term.constant() != null ? term.constant() : model.get(term));
  }

  private Optional<Integer> small(Term term, int most) {
    return valueOf(term).filter(Range.of(0, most)::contains).map(BigDecimal::intValue);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two models would cost as much as decoding.
  boolean reads(Map<Term, BigDecimal> other) {
    return model == other;
  }

  /** Notes a text that may be asked for, so that free texts come out in the model's order. */
  void reserve(Term text) {
    valueOf(text).ifPresent(reserved::add);
  }

  String decode(Term text) {
    BigDecimal wanted = valueOf(text).orElseThrow();
    reserved.add(wanted);
    for (BigDecimal code : reserved.headSet(wanted, true)) {
      texts.computeIfAbsent(code, this::invent);
    }
    return Objects.requireNonNull(texts.get(wanted));
  }

  private String invent(BigDecimal code) {
    for (int attempt = 0; ; attempt++) {
      String text = attempt < MAX_ATTEMPTS ? candidate(code, attempt) : "t" + attempt;
      if (taken.add(text)) {
        return text;
      }
    }
  }

  private String candidate(BigDecimal code, int attempt) {
    int length = lengths.getOrDefault(code, attempt < LETTERS ? 1 : 3);
    Suggestion suggestion = suggested.get(code);
    if (suggestion != null) {
      String text = suggestion.write.apply(valueOf(suggestion.number).orElseThrow());
      return String.valueOf(suggestion.fill).repeat(Math.max(0, length - text.length()) + attempt)
          + text;
    }
    Map<Integer, Integer> known = characters.getOrDefault(code, Map.of());
    char[] text = new char[length];
    boolean digits = !known.isEmpty() && known.values().stream().allMatch(Character::isDigit);
    int radix = digits ? 10 : LETTERS;
    int rest = attempt;
    for (int i = length - 1; i >= 0; i--) {
      Integer character = known.get(i);
      text[i] = (char) (character != null ? character : (digits ? '0' : 'a') + rest % radix);
      rest = character != null ? rest : rest / radix;
    }
    return new String(text) + (rest > 0 ? rest : "");
  }
}
