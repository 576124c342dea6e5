package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * The description of a row of one relation. Its columns are encoded when they are first read, so an
 * obligation holds only what it touches.
 */
final class Row {
  private final Relation relation;
  private final List<Term> handle;
  private final Map<Column, Symbolic> values = new LinkedHashMap<>();
  private final int depth;
  @Nullable private Term exists;
  @Nullable private List<Term> identity;

  Row(Relation relation, List<Term> handle) {
    this.relation = relation;
    this.handle = handle;
    this.depth = relation.encoding.agenda.depth();
  }

  Relation relation() {
    return relation;
  }

  /** The integers that determine this description. Two handles may describe one row. */
  List<Term> handle() {
    return handle;
  }

  /** Its distance from the goal: zero for a row that the goal itself describes. */
  int depth() {
    return depth;
  }

  /** That this describes a real row. */
  Term exists() {
    if (exists == null) {
      exists = relation.exists(this);
      relation.found(this);
    }
    return exists;
  }

  /**
   * Terms that are equal for two real rows just when they are the same row, not merely equal ones.
   */
  List<Term> identity() {
    if (identity == null) {
      identity = relation.identity(this);
    }
    return identity;
  }

  Term isSameRow(Row other) {
    return equal(identity(), other.identity());
  }

  Symbolic value(Column column) {
    Symbolic value = values.get(column);
    if (value == null) {
      value = relation.withFacts(this, column, relation.value(this, column));
      values.put(column, value);
    }
    return value;
  }

  Symbolic value(int index) {
    return value(relation.columns().get(index));
  }

  /** The columns that have been read. */
  Map<Column, Symbolic> read() {
    return Collections.unmodifiableMap(values);
  }

  static Term equal(List<Term> left, List<Term> right) {
    return Term.all(Lists.zip(left, right, Term::eq));
  }

  /** The terms where the condition holds, and constants elsewhere. */
  static List<Term> masked(Term condition, List<Term> terms) {
    return Lists.map(
        terms, term -> condition.ite(term, term.sort() == TermSort.BOOL ? Term.FALSE : Term.of(0)));
  }
}
