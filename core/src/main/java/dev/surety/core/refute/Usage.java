package dev.surety.core.refute;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a claim, its plans and its preconditions do with one column of a source. */
final class Usage {
  private static final int MAX_LITERALS = 32;

  private final Set<Literal> literals = new LinkedHashSet<>();
  private final Set<Type> types = new LinkedHashSet<>();
  private final List<QuickCheck.Reader> filters = new ArrayList<>();
  private boolean read;
  private boolean central;

  void meets(Collection<Literal> constants, Collection<Type> computed) {
    for (Literal constant : constants) {
      if (literals.size() < MAX_LITERALS) {
        literals.add(constant);
      }
    }
    types.addAll(computed);
  }

  void isFilteredBy(QuickCheck.Reader condition) {
    filters.add(condition);
  }

  void markRead() {
    read = true;
  }

  void markCentral() {
    read = true;
    central = true;
  }

  /** The constants that its values are compared or computed with. */
  List<Literal> literals() {
    return List.copyOf(literals);
  }

  /** The types of what is computed from it. */
  List<Type> types() {
    return List.copyOf(types);
  }

  /** Conditions, on a row of this one column, that the row must meet to get further. */
  List<QuickCheck.Reader> filters() {
    return Collections.unmodifiableList(filters);
  }

  /** Whether the engine does anything with its values but pass them on. */
  boolean isRead() {
    return read;
  }

  /** Whether the claim itself speaks of it. */
  boolean isCentral() {
    return central;
  }
}
