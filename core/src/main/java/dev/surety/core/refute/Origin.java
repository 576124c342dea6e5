package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a computed value is made of. */
final class Origin {
  static final Origin NOTHING = new Origin(Set.of(), Set.of(), Set.of(), false, false);
  static final Origin COUNT = new Origin(Set.of(), Set.of(), Set.of(), false, true);

  private static final int MAX_LITERALS = 24;

  private final Set<Column> sources;
  private final Set<Literal> literals;
  private final Set<Type> types;
  private final boolean copied;
  private final boolean counted;

  private Origin(
      Set<Column> sources,
      Set<Literal> literals,
      Set<Type> types,
      boolean copied,
      boolean counted) {
    this.sources = sources;
    this.literals = literals;
    this.types = types;
    this.copied = copied;
    this.counted = counted;
  }

  static Origin of(Column source) {
    return new Origin(Set.of(source), Set.of(), Set.of(), true, false);
  }

  static Origin of(List<Literal> literals) {
    return new Origin(Set.of(), new LinkedHashSet<>(literals), Set.of(), false, false);
  }

  /** A value that is one of the parts. */
  static Origin anyOf(List<Origin> parts) {
    return merge(parts, List.of(), parts.stream().allMatch(Origin::isCopied));
  }

  /** A value that is computed from the parts. */
  static Origin computed(List<Origin> parts, Type type) {
    return merge(parts, List.of(type), false);
  }

  private static Origin merge(List<Origin> parts, List<Type> result, boolean copied) {
    Set<Column> sources = new LinkedHashSet<>();
    Set<Literal> literals = new LinkedHashSet<>();
    Set<Type> types = new LinkedHashSet<>(result);
    boolean counted = false;
    for (Origin part : parts) {
      sources.addAll(part.sources);
      types.addAll(part.types);
      counted |= part.counted;
      for (Literal literal : part.literals) {
        if (literals.size() < MAX_LITERALS) {
          literals.add(literal);
        }
      }
    }
    return new Origin(sources, literals, types, copied, counted);
  }

  /** Columns of sources. */
  Set<Column> sources() {
    return sources;
  }

  Set<Literal> literals() {
    return literals;
  }

  /** The types of the steps on the way. */
  Set<Type> types() {
    return types;
  }

  /** Whether it is a source's value, unchanged. */
  boolean isCopied() {
    return copied;
  }

  /** Whether it depends on a number of rows. */
  boolean isCounted() {
    return counted;
  }
}
