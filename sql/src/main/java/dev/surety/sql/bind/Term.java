package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;

/**
 * An expression as an operand. SQL's integer and string literals, and a bare NULL, take the type
 * that their place asks for; a plan's {@link Literal} has lost that freedom.
 */
public final class Term {
  /** A bare NULL. It is an INTEGER where nothing asks for another type. */
  public static final Term NULL = untyped(Literal.nullOf(Type.INTEGER));

  private final Expr expr;
  private final boolean adapts;
  private final boolean untyped;

  private Term(Expr expr, boolean adapts, boolean untyped) {
    this.expr = expr;
    this.adapts = adapts;
    this.untyped = untyped;
  }

  /** An operand whose type is settled. */
  public static Term of(Expr expr) {
    return new Term(expr, false, false);
  }

  /** A constant as a user writes it. */
  public static Term literal(Literal value) {
    Type type = value.type();
    boolean adapts = type.is(Type.Kind.INTEGER) || type.is(Type.Kind.VARCHAR);
    return value.isNull() ? NULL : new Term(value, adapts, false);
  }

  /** An INTEGER that is always NULL, and has that type only for want of another. */
  static Term untyped(Expr expr) {
    return new Term(expr, false, true);
  }

  public Expr expr() {
    return expr;
  }

  public Type type() {
    return expr.type();
  }

  /** Whether it is an integer or string literal. */
  boolean adapts() {
    return adapts;
  }

  boolean isUntyped() {
    return untyped;
  }
}
