package dev.surety.core.function.text;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * What is sure of a regular expression in RE2's syntax: that it is valid, and, if it is simple,
 * which texts it matches. It is simple if it repeats only single characters and has few choices.
 */
final class Regex {
  /** Stand in a sequence for {@code ^} and {@code $}. */
  static final Run START = new Run(CharClass.NONE, 0, 0);

  static final Run END = new Run(CharClass.ANY, 0, 0);

  private final boolean valid;
  @Nullable private final List<List<Run>> alternatives;
  private final Map<Integer, List<List<Run>>> groups;

  Regex(
      boolean valid, @Nullable List<List<Run>> alternatives, Map<Integer, List<List<Run>>> groups) {
    this.valid = valid;
    this.alternatives = alternatives;
    this.groups = groups;
  }

  static Regex parse(String regex) {
    return new RegexParser(regex).parse();
  }

  /** False also for a valid one whose syntax is rare. */
  boolean isSurelyValid() {
    return valid;
  }

  /** The texts that match in full, or null if it is not simple. */
  @Nullable
  TextPattern whole() {
    return pattern(alternatives, List.of());
  }

  /** The texts that contain a match, or null if it is not simple. */
  @Nullable
  TextPattern anywhere() {
    return pattern(alternatives, List.of(Run.ANYTHING));
  }

  /** What a group captures, 0 being the whole match; or null if that is not simple. */
  @Nullable
  TextPattern group(int number) {
    if (number == 0 || alternatives == null) {
      return whole();
    }
    return pattern(groups.get(number), List.of());
  }

  /** Whether it has no choices, so that every group takes part in every match. */
  boolean isSequence() {
    return alternatives != null && alternatives.size() == 1;
  }

  /** The class, if it is one character of a class, or one or more; else null. */
  @Nullable
  CharClass onlyClass() {
    if (alternatives == null || alternatives.size() != 1 || alternatives.get(0).size() != 1) {
      return null;
    }
    Run run = alternatives.get(0).get(0);
    return run.min() == 1 ? run.characters() : null;
  }

  @Nullable
  private static TextPattern pattern(@Nullable List<List<Run>> alternatives, List<Run> margin) {
    if (alternatives == null) {
      return null;
    }
    List<List<Run>> result = new ArrayList<>();
    for (List<Run> runs : alternatives) {
      boolean starts = runs.indexOf(START) == 0;
      boolean ends = !runs.isEmpty() && runs.lastIndexOf(END) == runs.size() - 1;
      List<Run> inner = runs.subList(starts ? 1 : 0, runs.size() - (ends ? 1 : 0));
      if (inner.contains(START) || inner.contains(END)) {
        return null;
      }
      result.add(Lists.concat(starts ? List.of() : margin, inner, ends ? List.of() : margin));
    }
    return new TextPattern(result);
  }
}
