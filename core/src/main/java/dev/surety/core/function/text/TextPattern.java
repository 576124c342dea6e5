package dev.surety.core.function.text;

import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * A set of texts: those that are, from first character to last, one of a few sequences of {@link
 * Run}s. LIKE patterns and the simpler regular expressions are read as one.
 */
public final class TextPattern {
  /** The most runs, and the longest text, that are matched. */
  static final int MAX_RUNS = 200;

  private static final int MAX_MATCHED = 1_000;

  private final List<List<Run>> alternatives;

  TextPattern(List<List<Run>> alternatives) {
    this.alternatives = alternatives;
  }

  static TextPattern of(Run... runs) {
    return new TextPattern(List.of(List.of(runs)));
  }

  /** The texts that match a regular expression in full. It must be one of the simple kind. */
  public static TextPattern ofRegex(String regex) {
    return Objects.requireNonNull(Regex.parse(regex).whole(), regex);
  }

  /** A LIKE pattern, or null if it ends in its escape character or is too long. */
  @Nullable
  static TextPattern ofLike(String like, String escape) {
    List<Run> runs = new ArrayList<>();
    boolean escaped = false;
    for (int character : like.codePoints().toArray()) {
      if (!escaped && !escape.isEmpty() && character == escape.charAt(0)) {
        escaped = true;
        continue;
      }
      if (escaped || character != '%') {
        runs.add(Run.one(!escaped && character == '_' ? CharClass.ANY : CharClass.of(character)));
      } else if (runs.isEmpty() || runs.get(runs.size() - 1).isFixed()) {
        runs.add(Run.ANYTHING);
      }
      escaped = false;
    }
    return escaped || runs.size() > MAX_RUNS ? null : new TextPattern(List.of(runs));
  }

  List<List<Run>> alternatives() {
    return alternatives;
  }

  /** The lengths of the texts. */
  public Range lengths() {
    long shortest = ValueSet.MAX_LENGTH;
    long longest = 0;
    for (List<Run> runs : alternatives) {
      shortest = Math.min(shortest, runs.stream().mapToLong(Run::min).sum());
      longest =
          Math.max(
              longest,
              runs.stream()
                  .mapToLong(run -> run.max() == Run.UNBOUNDED ? ValueSet.MAX_LENGTH : run.max())
                  .sum());
    }
    return Range.of(shortest, longest);
  }

  /** Whether the text is one of them; empty if it is too long to tell quickly. */
  Optional<Boolean> matches(String text) {
    if (text.length() > MAX_MATCHED) {
      return Optional.empty();
    }
    int[] characters = text.codePoints().toArray();
    return Optional.of(alternatives.stream().anyMatch(runs -> matches(runs, characters)));
  }

  private static boolean matches(List<Run> runs, int[] characters) {
    BitSet reached = new BitSet();
    reached.set(0);
    for (Run run : runs) {
      BitSet next = new BitSet();
      int stop = 0;
      for (int start = reached.nextSetBit(0); start >= 0; start = reached.nextSetBit(start + 1)) {
        stop = Math.max(stop, start);
        while (stop < characters.length && run.characters().contains(characters[stop])) {
          stop++;
        }
        if (stop - start >= run.min()) {
          next.set(start + run.min(), start + Math.min(run.max(), stop - start) + 1);
        }
      }
      reached = next;
    }
    return reached.get(characters.length);
  }

  /** That the text is one of them. */
  public Term holds(Formula formula, Term text) {
    return Term.any(
        Lists.map(alternatives, runs -> new Match(TextTheory.of(formula), runs, text).term()));
  }
}
