package dev.surety.core.plan;

import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/** A conversion. Those that DuckDB adds by itself are in the plan too, since they can raise. */
public final class Cast extends Expr {
  private final Expr operand;
  private final Type type;
  private final boolean orNull;
  private final boolean implicit;
  private final int position;

  public Cast(Expr operand, Type type, boolean orNull, boolean implicit, int position) {
    this.operand = operand;
    this.type = type;
    this.orNull = orNull;
    this.implicit = implicit;
    this.position = position;
  }

  public Expr operand() {
    return operand;
  }

  @Override
  public Type type() {
    return type;
  }

  /** Whether a failure gives NULL, as in TRY_CAST. */
  public boolean orNull() {
    return orNull;
  }

  /** Whether the user did not write it. */
  public boolean implicit() {
    return implicit;
  }

  @Override
  public int position() {
    return position;
  }

  /** {@code operand} as {@code type}, by an implicit cast if it needs one. */
  public static Expr to(Type type, Expr operand) {
    return operand.type().equals(type)
        ? operand
        : new Cast(operand, type, false, true, operand.position());
  }

  @Override
  public List<Expr> operands() {
    return List.of(operand);
  }

  @Override
  public Expr withOperands(List<Expr> operands) {
    return new Cast(operands.get(0), type, orNull, implicit, position);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.cast(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Cast)) {
      return false;
    }
    Cast that = (Cast) other;
    return operand.equals(that.operand) && type.equals(that.type) && orNull == that.orNull;
  }

  @Override
  public int hashCode() {
    return Objects.hash(operand, type, orNull);
  }
}
