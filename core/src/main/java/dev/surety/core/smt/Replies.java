package dev.surety.core.smt;

import java.util.HashMap;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * What a solver has replied, up to a size that bounds its memory. The budget is part of each
 * question, so that no verdict depends on what was asked before.
 */
final class Replies {
  private final long capacity;
  private final Map<Map.Entry<String, Budget>, String> replies = new HashMap<>();
  private long held;

  /** Room for this many characters. */
  Replies(long capacity) {
    this.capacity = capacity;
  }

  @Nullable
  String to(String assertions, Budget budget) {
    return replies.isEmpty() ? null : replies.get(Map.entry(assertions, budget));
  }

  void clear() {
    replies.clear();
    held = 0;
  }

  void add(String assertions, Budget budget, String reply) {
    long size = (long) assertions.length() + reply.length();
    if (size > capacity) {
      return;
    }
    if (held + size > capacity) {
      clear();
    }
    replies.put(Map.entry(assertions, budget), reply);
    held += size;
  }
}
