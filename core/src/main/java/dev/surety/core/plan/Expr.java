package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** A typed scalar expression. Equality is structural and ignores positions. */
public abstract class Expr {
  /** The position of an expression that stands nowhere in a user's text. */
  public static final int NOWHERE = -1;

  Expr() {}

  public abstract Type type();

  /** The direct sub-expressions. A subquery's plan is not among them. */
  public abstract List<Expr> operands();

  /** This expression over other operands of the same types. */
  public abstract Expr withOperands(List<Expr> operands);

  public abstract <T> T accept(Visitor<T> visitor);

  /** The offset, in chars, of this expression's operator or name in the text it was read from. */
  public int position() {
    return NOWHERE;
  }

  /** This expression with {@code rewrite} applied to each operand; itself if none changes. */
  public final Expr mapOperands(UnaryOperator<Expr> rewrite) {
    List<Expr> before = operands();
    List<Expr> after = Lists.map(before, rewrite);
    for (int i = 0; i < before.size(); i++) {
      if (before.get(i) != after.get(i)) {
        return withOperands(after);
      }
    }
    return this;
  }

  @Override
  public final String toString() {
    return ExprText.of(this);
  }

  /** One method for each kind of expression. */
  public interface Visitor<T> {
    T column(Column column);

    T literal(Literal literal);

    T call(Call call);

    T cast(Cast cast);

    T caseWhen(Case expr);

    T subquery(Subquery subquery);
  }
}
