package dev.surety.core.witness;

import dev.surety.core.smt.Term;
import java.util.function.BiFunction;

/** The rows of the input that a condition keeps. */
class Subset extends Derived {
  private final BiFunction<Relation, Row, Term> keeps;

  /** The condition gets this relation and the input's row. */
  Subset(Place place, Relation input, BiFunction<Relation, Row, Term> keeps) {
    super(place, input);
    this.keeps = keeps;
  }

  @Override
  final Term exists(Row row) {
    return source(row).exists().and(keeps.apply(this, source(row)));
  }
}
