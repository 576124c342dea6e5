package dev.surety.internal.project;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.internal.text.Snippet;
import java.util.function.Function;
import javax.annotation.Nullable;

/** A clause that is not yet bound to a table: text, or a condition that is built without any. */
public final class ClauseSpec {
  private final Snippet text;
  @Nullable private final Function<Table, Expr> condition;

  private ClauseSpec(Snippet text, @Nullable Function<Table, Expr> condition) {
    this.text = text;
    this.condition = condition;
  }

  public static ClauseSpec written(Snippet text) {
    return new ClauseSpec(text, null);
  }

  /** A condition on each row. {@code label} stands for it until it is bound. */
  public static ClauseSpec built(Snippet label, Function<Table, Expr> condition) {
    return new ClauseSpec(label, condition);
  }

  public Snippet text() {
    return text;
  }

  /** The clause about {@code subject}. */
  public Clause bind(Table subject, ClauseReader reader) {
    if (condition == null) {
      return reader.read(text.text(), subject);
    }
    Expr bound = condition.apply(subject);
    return new RowCondition(ExprText.of(bound), Literal.TRUE, bound);
  }
}
