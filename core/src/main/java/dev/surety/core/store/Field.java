package dev.surety.core.store;

import dev.surety.core.plan.Type;
import java.util.OptionalInt;

/** A column of a stored table. */
public final class Field {
  private final String name;
  private final Type type;
  private final boolean required;
  private final OptionalInt id;

  public Field(String name, Type type, boolean required, OptionalInt id) {
    this.name = name;
    this.type = type;
    this.required = required;
    this.id = id;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  /** Whether the table's schema says NOT NULL. */
  public boolean required() {
    return required;
  }

  /**
   * Its id in the Parquet files. Without one, it is found there by name. In the files of a commit,
   * the parts of nested types count on from the greatest id of a column, as Iceberg numbers them:
   * first all parts of a type, and then the parts of each of those in turn.
   */
  public OptionalInt id() {
    return id;
  }
}
