package dev.surety.core.plan;

import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/** A query used as a value. Its plan may read columns of the rows around it. */
public final class Subquery extends Expr {
  private final Kind kind;
  private final Rel plan;
  private final List<Expr> operands;
  private final String comparison;
  private final int position;

  public Subquery(Kind kind, Rel plan, List<Expr> operands, String comparison, int position) {
    this.kind = kind;
    this.plan = plan;
    this.operands = List.copyOf(operands);
    this.comparison = comparison;
    this.position = position;
  }

  public Kind kind() {
    return kind;
  }

  public Rel plan() {
    return plan;
  }

  /** For ANY, what is compared with each column of the plan, of the same types. Else empty. */
  @Override
  public List<Expr> operands() {
    return operands;
  }

  /** For ANY, the name of the comparison, with the operand on its left. Else empty. */
  public String comparison() {
    return comparison;
  }

  @Override
  public int position() {
    return position;
  }

  /** The ways to use a query. IN is {@code = ANY}, and ALL is NOT of the opposite ANY. */
  public enum Kind {
    SCALAR,
    EXISTS,
    ANY
  }

  public static Subquery exists(Rel plan) {
    return new Subquery(Kind.EXISTS, plan, List.of(), "", NOWHERE);
  }

  public Subquery withPlan(Rel other) {
    return other == plan ? this : new Subquery(kind, other, operands, comparison, position);
  }

  @Override
  public Type type() {
    return kind == Kind.SCALAR ? plan.columns().get(0).type() : Type.BOOLEAN;
  }

  @Override
  public Expr withOperands(List<Expr> others) {
    return new Subquery(kind, plan, others, comparison, position);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.subquery(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Subquery)) {
      return false;
    }
    Subquery that = (Subquery) other;
    return kind == that.kind
        && plan.equals(that.plan)
        && operands.equals(that.operands)
        && comparison.equals(that.comparison);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.ordinal(), plan, operands, comparison);
  }
}
