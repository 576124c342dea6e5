package dev.surety.internal.project;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Table;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.util.function.BiConsumer;

/** A clause that is not yet bound to a table. */
public final class ClauseSpec {
  private final Snippet text;
  private final BiConsumer<Table, Environment> check;

  /** {@code check} throws for mistakes that the text, if it was made from an expression, hides. */
  public ClauseSpec(Snippet text, BiConsumer<Table, Environment> check) {
    this.text = text;
    this.check = check;
  }

  public static ClauseSpec written(Snippet text) {
    return new ClauseSpec(text, (subject, environment) -> {});
  }

  public Snippet text() {
    return text;
  }

  /** The clause about {@code subject}. */
  public Clause bind(Table subject, SqlReader reader, Environment environment) {
    Clause clause = reader.clause(text.text(), subject, environment);
    if (!(clause instanceof Unsupported)) {
      check.accept(subject, environment);
    }
    return clause;
  }
}
