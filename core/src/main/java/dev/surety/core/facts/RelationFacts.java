package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.value.ValueSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * What is known of the rows of one relation. It holds for any values of the columns around a
 * correlated one, which count as constants. A method that answers false may simply not know.
 */
public final class RelationFacts {
  final List<Column> columns;

  /** The columns of the rows, hidden ones too, but for aliases. Any other is an outer column. */
  final Set<Column> own;

  /** A hidden column that is never NULL, and differs between any two rows. */
  final Column identity;

  /** Hidden columns of a few values, which say by what route a row came. */
  final List<Column> selectors;

  final RowFacts row;
  final List<Dependency> dependencies;
  final List<Inclusion> inclusions;
  final List<Cover> covers;
  final long rowBound;
  private final long minRows;

  @Nullable private Equalities equalities;
  @Nullable private Closure closure;
  @Nullable private List<List<Column>> keys;
  @Nullable private Long maxRows;
  @Nullable private RelationFacts summary;

  RelationFacts(Draft draft) {
    boolean empty = draft.row.impossible || draft.maxRows == 0;
    this.columns = draft.columns;
    this.own = draft.own;
    this.identity = draft.identity;
    this.selectors = draft.selectors;
    this.row = empty ? draft.row.contradicted() : draft.row;
    this.dependencies = draft.dependencies;
    this.inclusions = draft.inclusions;
    this.covers = draft.covers;
    this.rowBound = empty ? 0 : draft.maxRows;
    this.minRows = Math.min(draft.minRows, rowBound);
  }

  /** A set that holds the column's value on every row. */
  public ValueSet values(Column column) {
    return row.values(column);
  }

  /** A set that holds the expression's value on every row on which it does not raise. */
  public ValueSet values(Expr expr) {
    return row.values(expr);
  }

  /** False only if the expression raises on none of the rows. Any subquery might. */
  public boolean canRaise(Expr expr) {
    return Raising.isPossible(row.resolve(expr), row.narrowing());
  }

  /** The facts of the rows on which a condition is TRUE. */
  public RelationFacts where(Expr condition) {
    return Filters.where(this, condition);
  }

  /** The facts of a subquery's plan or a lateral side, or of a node in one, around these rows. */
  public RelationFacts nested(Rel plan) {
    return row.narrowing().nested(plan);
  }

  /** Whether no two rows agree on all these expressions. NULLs count as equal. */
  public boolean isKey(Collection<? extends Expr> key) {
    return rowBound <= 1 || closure().determines(row.resolve(key), identity);
  }

  /** Whether any two rows that agree on {@code from} agree on {@code to}. */
  public boolean determines(Collection<Column> from, Column to) {
    return rowBound <= 1 || closure().determines(row.resolve(from), row.root(to));
  }

  /** A few minimal keys, the shortest first. That of at most one row has no columns. */
  public List<List<Column>> keys() {
    if (keys == null) {
      keys = Keys.minimal(this);
    }
    return keys;
  }

  /** The most rows that there can be; {@link Long#MAX_VALUE} if no bound is known. */
  public long maxRows() {
    if (maxRows == null) {
      maxRows = maxRowsPer(List.of());
    }
    return maxRows;
  }

  /** The most rows that can agree on all these expressions. */
  public long maxRowsPer(List<? extends Expr> exprs) {
    return Keys.rowsPer(this, exprs);
  }

  /** The fewest rows that there can be. */
  public long minRows() {
    return minRows;
  }

  boolean owns(Column column) {
    return own.contains(column);
  }

  /** Whether a plan is correlated with these rows. */
  boolean isReadBy(Rel plan) {
    return row.analysis.facts().outerColumns(plan).stream().anyMatch(c -> owns(row.root(c)));
  }

  Equalities equalities() {
    if (equalities == null) {
      equalities = new Equalities(row);
    }
    return equalities;
  }

  Closure closure() {
    if (closure == null) {
      closure = new Closure(this);
    }
    return closure;
  }

  Draft draft() {
    return new Draft(this);
  }

  /** Like {@link #where}, but quicker, since it does not ask what is sure to remain. */
  RelationFacts narrowed(Expr condition) {
    return condition.equals(Literal.TRUE) ? this : draft().row(row.where(condition)).some().build();
  }

  /**
   * These facts, noted as being as brief as {@link #as} would make them, so that it only reads
   * them.
   */
  RelationFacts summarized() {
    summary = this;
    return this;
  }

  /** These rows under other names, with hidden columns of their own, and not too many of those. */
  RelationFacts as(List<Column> names, Analysis analysis) {
    if (summary == null) {
      summary = Summary.of(this);
    }
    return Renaming.copy(summary, names, analysis);
  }
}
