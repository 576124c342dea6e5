package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Table;
import java.util.List;

/**
 * A statement about a table, over that {@link dev.surety.core.plan.Table}'s own columns. A row on
 * which one of its expressions cannot be evaluated breaks it.
 */
public abstract class Clause {
  private final String text;
  private final Expr where;

  Clause(String text, Expr where) {
    this.text = text;
    this.where = where;
  }

  /** The clause as written. */
  public final String text() {
    return text;
  }

  /** The rows that it speaks of: those where this is TRUE. The literal TRUE if it names none. */
  public final Expr where() {
    return where;
  }

  /** The expressions that it evaluates on each row that it speaks of. */
  public abstract List<Expr> operands();

  /** The tables that it names, apart from its subject as such. */
  public final List<Table> tables() {
    if (this instanceof References) {
      return List.of(((References) this).target());
    }
    return this instanceof SameCount ? List.of(((SameCount) this).other()) : List.of();
  }

  /**
   * A value that is equal for two clauses only if they say the same. The text does not settle that:
   * its parameters and table names may stand for different things.
   */
  public final Object statement() {
    List<Expr> targetKey = this instanceof References ? ((References) this).targetKey() : List.of();
    long limit = this instanceof MaxRows ? ((MaxRows) this).limit() : 0;
    return List.of(text, where, operands(), tables(), targetKey, limit);
  }

  public abstract <T> T accept(Visitor<T> visitor);

  @Override
  public final String toString() {
    return text;
  }

  /** One method for each kind of clause. */
  public interface Visitor<T> {
    T rowCondition(RowCondition clause);

    T unique(Unique clause);

    T references(References clause);

    T disjoint(Disjoint clause);

    T maxRows(MaxRows clause);

    T sameCount(SameCount clause);

    T deterministic(Deterministic clause);

    T unsupported(Unsupported clause);
  }
}
