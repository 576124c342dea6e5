package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Type;
import java.util.Arrays;
import java.util.Optional;

/** A family of types whose values can stand for each other in an expression. */
enum Kind {
  INTEGER,
  DECIMAL,
  DOUBLE,
  TEXT,
  DATE,
  BOOLEAN;

  /** Empty for a type of no family, such as a list. */
  static Optional<Kind> of(Type type) {
    return type.is(Type.Kind.VARCHAR)
        ? Optional.of(TEXT)
        : Arrays.stream(values()).filter(kind -> kind.name().equals(type.kind().name())).findAny();
  }

  boolean isNumeric() {
    return this == INTEGER || this == DECIMAL || this == DOUBLE;
  }

  /** The name of one type of the family. */
  String type() {
    return this == DECIMAL ? "DECIMAL(9,2)" : name();
  }
}
