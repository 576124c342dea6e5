package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.stream.Stream;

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
    BigDecimal number = value.number();
    if (number != null && type.is(Type.Kind.INTEGER)) {
      return new Term(new Literal(typeAsWritten(number), number), true, false);
    }
    return value.isNull() ? NULL : new Term(value, type.is(Type.Kind.VARCHAR), false);
  }

  /** The type that DuckDB's parser gives to an integer. */
  private static Type typeAsWritten(BigDecimal number) {
    if (number.abs().compareTo(Type.INTEGER.max()) <= 0) {
      return Type.INTEGER;
    }
    return Stream.of(Type.BIGINT, Type.HUGEINT)
        .filter(type -> Constants.exactly(number, type) != null)
        .findFirst()
        .orElse(Type.UHUGEINT);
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
