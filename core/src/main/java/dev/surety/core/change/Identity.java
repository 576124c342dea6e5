package dev.surety.core.change;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.util.List;

/** Tells values apart that SQL calls equal, as -0.0 and 0.0, or 1 month and 30 days. */
public final class Identity {
  private Identity() {}

  /** The value, and any more expressions: two values agree on all just if they are identical. */
  public static List<Expr> of(Expr value) {
    Type type = value.type();
    if (type.equalMeansIdentical()) {
      return List.of(value);
    }
    if (type.isFloating()) {
      Expr zero = Exprs.compare("=", value, Literal.of(type, 0));
      return List.of(value, Exprs.and(zero, Call.of("signbit", Type.BOOLEAN, value)));
    }
    return List.of(value, Cast.to(Type.VARCHAR, value));
  }
}
