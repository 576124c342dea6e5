package dev.surety.dsl;

import dev.surety.sql.bind.OrderSyntax;

/** A value and a direction to order by. NULLs come last in both directions, unless told. */
public final class Ordering implements SortKey {
  private final OrderSyntax syntax;

  Ordering(OrderSyntax syntax) {
    this.syntax = syntax;
  }

  /** With NULLs before all values. */
  public Ordering nullsFirst() {
    return new Ordering(syntax.withNullsFirst(true));
  }

  /** With NULLs after all values. */
  public Ordering nullsLast() {
    return new Ordering(syntax.withNullsFirst(false));
  }

  @Override
  public Ordering ordering() {
    return this;
  }

  OrderSyntax syntax() {
    return syntax;
  }

  /** The key as SQL. */
  @Override
  public String toString() {
    return syntax.toString();
  }
}
