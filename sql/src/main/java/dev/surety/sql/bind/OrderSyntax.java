package dev.surety.sql.bind;

import java.util.List;

/** One key of an ORDER BY that a program builds. Immutable. */
public final class OrderSyntax {
  private final Syntax value;
  private final boolean descending;
  private final boolean nullsFirst;

  public OrderSyntax(Syntax value, boolean descending, boolean nullsFirst) {
    this.value = value;
    this.descending = descending;
    this.nullsFirst = nullsFirst;
  }

  public OrderSyntax withNullsFirst(boolean first) {
    return new OrderSyntax(value, descending, first);
  }

  /** The key as an operand, whose node is an entry of an ORDER BY. */
  Syntax entry() {
    return new Syntax(
        Syntax.Level.ATOM,
        List.of("", (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : "")),
        List.of(value),
        (nodes, at, assembly) ->
            Node.of(at, "expression", nodes.get(0))
                .with("type", descending ? "DESCENDING" : "ASCENDING")
                .with("null_order", nullsFirst ? "NULLS FIRST" : "NULLS LAST"));
  }

  @Override
  public String toString() {
    return entry().toString();
  }
}
