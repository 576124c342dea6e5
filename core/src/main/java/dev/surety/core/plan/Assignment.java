package dev.surety.core.plan;

import java.util.function.UnaryOperator;

/** A column and the expression that gives its value. A column assigned to itself passes through. */
public final class Assignment {
  private final Column column;
  private final Expr value;

  public Assignment(Column column, Expr value) {
    this.column = column;
    this.value = value;
  }

  public Column column() {
    return column;
  }

  public Expr value() {
    return value;
  }

  public static Assignment keep(Column column) {
    return new Assignment(column, column);
  }

  /** A new column for {@code value}. */
  public static Assignment named(String name, Expr value) {
    return new Assignment(new Column(name, value.type()), value);
  }

  public Assignment map(UnaryOperator<Expr> rewrite) {
    return new Assignment(column, rewrite.apply(value));
  }
}
