package dev.surety.sql.bind;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Remembers DuckDB's answers, up to a size that bounds the memory of a long-lived reader. */
final class Memo<K, V> {
  private static final long CAPACITY_BYTES = 8L << 20;
  private static final int ENTRY_BYTES = 256;

  private final Map<K, V> answers = new ConcurrentHashMap<>();
  private final ToIntFunction<K> bytes;
  private long held;

  /** For questions and answers that are short. */
  Memo() {
    this(key -> 0);
  }

  /** {@code bytes} estimates, from a question, the memory that it takes with its answer. */
  Memo(ToIntFunction<K> bytes) {
    this.bytes = bytes;
  }

  /** The answer for {@code key}. Computing it may ask this memo for others. */
  V get(K key, Function<K, V> compute) {
    V answer = answers.get(key);
    if (answer == null) {
      answer = compute.apply(key);
      keep(key, answer, ENTRY_BYTES + bytes.applyAsInt(key));
    }
    return answer;
  }

  private synchronized void keep(K key, V answer, int size) {
    if (size > CAPACITY_BYTES) {
      return;
    }
    if (held + size > CAPACITY_BYTES) {
      answers.clear();
      held = 0;
    }
    answers.put(key, answer);
    held += size;
  }
}
