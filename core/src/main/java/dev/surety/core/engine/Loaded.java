package dev.surety.core.engine;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import java.util.List;
import java.util.Optional;

/** What taking in a source found. */
public final class Loaded {
  private final List<Column> kept;
  private final List<Breach> breaches;

  public Loaded(List<Column> kept, List<Breach> breaches) {
    this.kept = List.copyOf(kept);
    this.breaches = List.copyOf(breaches);
  }

  /** The columns whose values were kept, in the table's order. The others read as NULL. */
  public List<Column> kept() {
    return kept;
  }

  /** The declared NOT NULLs that the rows break. */
  public List<Breach> breaches() {
    return breaches;
  }

  /** The column that a clause declares NOT NULL, if that is all it says. Loading checks these. */
  public static Optional<Column> declaredNotNull(Clause clause) {
    if (!(clause instanceof RowCondition) || !clause.where().equals(Literal.TRUE)) {
      return Optional.empty();
    }
    Expr condition = ((RowCondition) clause).condition();
    return Plans.columnsOf(condition).stream()
        .filter(column -> condition.equals(Exprs.isNotNull(column)))
        .findAny();
  }
}
