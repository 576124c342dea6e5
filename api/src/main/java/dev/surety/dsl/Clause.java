package dev.surety.dsl;

import dev.surety.core.plan.Lists;
import java.util.List;

/**
 * A precondition or a postcondition: a boolean {@link Expression} that must be true on every row,
 * or one of the forms in {@link Clauses}. It prints as the text that a project's file would hold.
 */
public abstract class Clause {
  Clause() {}

  /** The line that made it. */
  abstract Site site();

  /** The expressions that it evaluates on its table. */
  abstract List<Expression> values();

  /** This clause, about only the rows on which {@code condition} is true. */
  public Clause where(Expression condition) {
    return new Restricted(this, condition);
  }

  /** The clause as text. */
  @Override
  public abstract String toString();

  private static final class Restricted extends Clause {
    private final Clause body;
    private final Expression condition;

    Restricted(Clause body, Expression condition) {
      this.body = body;
      this.condition = condition;
    }

    @Override
    Site site() {
      return body.site();
    }

    @Override
    List<Expression> values() {
      return Lists.concat(body.values(), List.of(condition));
    }

    @Override
    public Clause where(Expression other) {
      return new Restricted(body, condition.and(other));
    }

    @Override
    public String toString() {
      return body + " where " + condition;
    }
  }
}
