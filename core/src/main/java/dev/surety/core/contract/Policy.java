package dev.surety.core.contract;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What to do about what is not proved outright. */
public final class Policy {
  private final OnUnproved onUnproved;
  private final Map<FaultKind, OnInferred> onInferred;
  private final Set<String> allowedWarnings;

  public Policy(
      OnUnproved onUnproved, Map<FaultKind, OnInferred> onInferred, Set<String> allowedWarnings) {
    this.onUnproved = onUnproved;
    this.onInferred = Collections.unmodifiableMap(new LinkedHashMap<>(onInferred));
    this.allowedWarnings = Collections.unmodifiableSet(new LinkedHashSet<>(allowedWarnings));
  }

  public OnUnproved onUnproved() {
    return onUnproved;
  }

  /** The setting for each kind of fault that has one other than the default. */
  public Map<FaultKind, OnInferred> onInferred() {
    return onInferred;
  }

  public Set<String> allowedWarnings() {
    return allowedWarnings;
  }

  /** For a clause, or safety, that is not proved. */
  public enum OnUnproved {
    ERROR,
    CHECK,
    WARN
  }

  /** For a fault that an inferred precondition rules out. All but ERROR assume and check it. */
  public enum OnInferred {
    ERROR,
    WARN,
    IGNORE
  }

  public static Policy strict() {
    return new Policy(OnUnproved.ERROR, Map.of(), Set.of());
  }

  public OnInferred onInferred(FaultKind kind) {
    return onInferred.getOrDefault(kind, OnInferred.ERROR);
  }
}
