package dev.surety.core.plan;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/**
 * A constant. Its value is null, or by its type: a Boolean; a BigDecimal for integers, decimals,
 * dates (days from 1970) and timestamps (microseconds); a Double for FLOAT and DOUBLE; a String; an
 * {@link Interval}. A constant of any other type is a cast of its text.
 */
public final class Literal extends Expr {
  public static final Literal TRUE = new Literal(Type.BOOLEAN, true);
  public static final Literal FALSE = new Literal(Type.BOOLEAN, false);

  private final Type type;
  @Nullable private final Object value;

  public Literal(Type type, @Nullable Object value) {
    this.type = type;
    // One scale for each type, so that equal values are equal objects.
    this.value =
        value instanceof BigDecimal
            ? ((BigDecimal) value).setScale(type.scale(), RoundingMode.UNNECESSARY)
            : value;
  }

  @Override
  public Type type() {
    return type;
  }

  @Nullable
  public Object value() {
    return value;
  }

  public static Literal nullOf(Type type) {
    return new Literal(type, null);
  }

  public static Literal of(String text) {
    return new Literal(Type.VARCHAR, text);
  }

  public static Literal of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Literal of(Type type, long number) {
    return of(type, BigDecimal.valueOf(number));
  }

  /** The value at {@code number} on the number line of a type that has one. */
  public static Literal of(Type type, BigDecimal number) {
    if (type.is(Type.Kind.BOOLEAN)) {
      return of(number.signum() != 0);
    }
    if (type.isFloating()) {
      return new Literal(
          type, type.is(Type.Kind.FLOAT) ? (double) number.floatValue() : number.doubleValue());
    }
    return new Literal(type, number);
  }

  public boolean isNull() {
    return value == null;
  }

  /** The place of this value on its type's number line; null for NULL, NaN, text and the like. */
  @Nullable
  public BigDecimal number() {
    if (value instanceof Boolean) {
      return (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (value instanceof Double) {
      return Double.isFinite((Double) value) ? new BigDecimal((Double) value) : null;
    }
    return value instanceof BigDecimal ? (BigDecimal) value : null;
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public Expr withOperands(List<Expr> operands) {
    return this;
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.literal(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Literal)) {
      return false;
    }
    Literal that = (Literal) other;
    return type.equals(that.type) && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, value);
  }
}
