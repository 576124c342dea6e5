package dev.surety.core.smt;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The queries that a solver has found unsatisfiable, up to a size that bounds its memory. Each is
 * kept with its budget, so that no answer depends on what was asked before.
 */
final class KnownProofs {
  private final long capacity;
  private final Set<Map.Entry<String, Budget>> proofs = new HashSet<>();
  private long held;

  /** Room for this many characters of queries. */
  KnownProofs(long capacity) {
    this.capacity = capacity;
  }

  boolean has(String assertions, Budget budget) {
    return !proofs.isEmpty() && proofs.contains(Map.entry(assertions, budget));
  }

  void add(String assertions, Budget budget) {
    if (assertions.length() > capacity) {
      return;
    }
    if (held + assertions.length() > capacity) {
      proofs.clear();
      held = 0;
    }
    proofs.add(Map.entry(assertions, budget));
    held += assertions.length();
  }
}
