package dev.surety.benchmarks.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Counts and failures. Threads may share one. */
final class Tally {
  static final String PLANS = "plans";
  static final String CLAIMS = "claims";
  static final String PROVED = "claims proved on output that is not empty";

  private final Map<String, Long> counts = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();
  private final Consumer<String> onFailure;

  Tally(Consumer<String> onFailure) {
    this.onFailure = onFailure;
  }

  /** The name of the count of claims that were proved of plans with an operator. */
  static String provedWith(String operator) {
    return PROVED + ", with " + operator;
  }

  synchronized void add(String name, long more) {
    counts.merge(name, more, Long::sum);
  }

  synchronized long count(String name) {
    return counts.getOrDefault(name, 0L);
  }

  synchronized void fail(String report) {
    failures.add(report);
    onFailure.accept(report);
  }

  synchronized List<String> failures() {
    return List.copyOf(failures);
  }

  @Override
  public synchronized String toString() {
    StringBuilder text = new StringBuilder();
    counts.forEach(
        (name, count) -> text.append(String.format(Locale.ROOT, "%,12d  %s%n", count, name)));
    return text + String.format(Locale.ROOT, "%,12d  failures", failures.size());
  }
}
