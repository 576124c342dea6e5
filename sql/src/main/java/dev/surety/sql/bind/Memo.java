package dev.surety.sql.bind;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers DuckDB's answers, up to a number that bounds the memory of a long-lived reader. */
final class Memo<K, V> {
  private static final int CAPACITY = 50_000;

  private final Map<K, V> answers = new ConcurrentHashMap<>();

  /** The answer for {@code key}. Computing it may ask this memo for others. */
  V get(K key, Function<K, V> compute) {
    V answer = answers.get(key);
    if (answer == null) {
      answer = compute.apply(key);
      if (answers.size() >= CAPACITY) {
        answers.clear();
      }
      answers.put(key, answer);
    }
    return answer;
  }
}
