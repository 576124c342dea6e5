package dev.surety.duckdb.function;

import dev.surety.core.function.ExprEncoder;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Subquery;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Solver;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.function.Function;

/** A row of unknown values, on which expressions with no subquery can be encoded. */
final class SymbolicRow implements ExprEncoder.Scope {
  static final Solver SOLVER = Solver.open();

  final ExprEncoder encoder;
  private final Formula formula;
  private final int number;
  private final Function<Column, ValueSet> hints;

  /** Rows of one formula are told apart by their numbers. */
  SymbolicRow(Formula formula, int number, Function<Column, ValueSet> hints) {
    this.formula = formula;
    this.number = number;
    this.hints = hints;
    this.encoder = new ExprEncoder(formula, this);
  }

  @Override
  public Symbolic column(Column column) {
    return TypeTerms.unknown(
        formula, List.of(column, number), column.name(), hints.apply(column), List.of());
  }

  @Override
  public Symbolic subquery(Subquery subquery, List<Symbolic> operands) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Term hasAtMostOneRow(Subquery subquery) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Term> identity() {
    return List.of(Term.of(number));
  }
}
