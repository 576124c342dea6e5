package dev.surety.core.witness;

import dev.surety.core.facts.RelationFacts;
import dev.surety.core.function.ExprEncoder;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** The rows of one plan node, for one row around it if it is correlated. */
abstract class Relation {
  final Place place;
  final Encoding encoding;
  final Formula formula;

  /** Names this node's functions. They take the identity of the row around it as arguments. */
  final Object symbol;

  private final Map<List<Term>, Row> rows = new LinkedHashMap<>();
  private final List<Row> described = new ArrayList<>();
  @Nullable private Map<Column, Integer> positions;
  @Nullable private Search anyRow;
  private List<Row> candidates = List.of();
  private int candidatesSweep = -1;

  Relation(Place place) {
    this.place = place;
    this.encoding = place.encoding;
    this.formula = encoding.formula;
    this.symbol =
        encoding.symbol(
            List.of(place.node, getClass()), place.outer == null ? null : place.outer.symbol());
  }

  /** The length of a handle. */
  abstract int width();

  abstract Term exists(Row row);

  abstract List<Term> identity(Row row);

  abstract Symbolic value(Row row, Column column);

  /** Rows that can be built from the rows of the inputs that are described so far. */
  List<Row> construct() {
    return List.of();
  }

  /** The rows of a table that lie behind a row: one entry, in a fixed order, for each way. */
  List<Origin> origins(Row row, Table table) {
    return List.of();
  }

  /** Called once a row's existence has been asked about. */
  void found(Row row) {
    if (described.size() < Encoding.MAX_INSTANCES) {
      described.add(row);
    }
  }

  List<Column> columns() {
    return place.node.columns();
  }

  /** The index of a column, or -1. */
  final int indexOf(Column column) {
    if (positions == null) {
      positions = new HashMap<>();
      for (Column each : columns()) {
        positions.put(each, positions.size());
      }
    }
    return positions.getOrDefault(column, -1);
  }

  final Row row(List<Term> handle) {
    return rows.computeIfAbsent(List.copyOf(handle), key -> new Row(this, key));
  }

  /** The rows whose existence has been asked about, up to a limit. */
  final List<Row> described() {
    return List.copyOf(described);
  }

  /** Those, and rows built from the inputs' rows. */
  final List<Row> candidates() {
    if (candidatesSweep != encoding.agenda.sweep()) {
      candidatesSweep = encoding.agenda.sweep();
      List<Row> built = construct();
      candidates =
          Lists.concat(described, built).stream()
              .distinct()
              .limit(Encoding.MAX_INSTANCES)
              .collect(Collectors.toList());
    }
    return candidates;
  }

  /** A row that is some function of the arguments. */
  final Row skolem(Object function, List<Term> arguments) {
    if (width() > Place.WHOLE) {
      throw new Formula.TooLarge();
    }
    List<Term> handle = new ArrayList<>();
    for (int i = 0; i < width(); i++) {
      handle.add(formula.apply(List.of(function, i), "row", TermSort.INT, arguments));
    }
    return row(handle);
  }

  final Row arbitrary() {
    return skolem(new Object(), List.of());
  }

  /** Some row, if there is any. */
  final Search anyRow() {
    if (anyRow == null) {
      anyRow = new Search(this, List.of(symbol, "any"), context(), row -> Term.TRUE);
    }
    return anyRow;
  }

  /** The identity of the row around this relation. */
  final List<Term> context() {
    return place.outer == null ? List.of() : place.outer.identity();
  }

  /** That the relation is computed at all: the row around it exists. */
  final Term live() {
    return place.outer == null ? Term.TRUE : place.outer.live();
  }

  /** A function of this relation's own. */
  final Term apply(String name, TermSort sort, List<Term> arguments) {
    return formula.apply(List.of(symbol, name), name, sort, Lists.concat(context(), arguments));
  }

  /** Evaluates this node's expressions on a row of its input. */
  final ExprEncoder on(Row input) {
    return encoding.scope(input, place.outer).encoder();
  }

  /** The terms that are equal for two rows just when the expressions are not distinct. */
  final List<Term> key(Row input, List<Expr> exprs) {
    return Lists.flatMap(exprs, expr -> on(input).value(expr).key());
  }

  /** The value of an expression that a run evaluates on an input row, and so that did not raise. */
  final Symbolic evaluated(Row input, Expr expr) {
    assumeNoFault(input.exists(), on(input).raises(expr));
    return on(input).value(expr);
  }

  /** That a row meets a condition, which therefore did not raise on it. */
  final Term passes(Row input, Expr condition) {
    Term passes = input.exists().and(on(input).value(condition).isTrue());
    assumeNoFault(passes, on(input).raises(condition));
    return passes;
  }

  private void assumeNoFault(Term evaluated, Term raises) {
    formula.axiom(live().and(evaluated).implies(raises.not()));
  }

  /** A column that is an unknown function of the arguments. */
  final Symbolic unknown(Column column, List<Term> arguments) {
    return TypeTerms.unknown(
        formula,
        List.of(symbol, column),
        column.name(),
        ValueSet.any(column.type()),
        Lists.concat(context(), arguments));
  }

  /** Whether these are the rows of the node, so that its facts hold of them. */
  boolean hasFacts() {
    return true;
  }

  /** What the first tier knows of a column. */
  ValueSet known(Column column) {
    RelationFacts rows = encoding.facts.of(place.node);
    ValueSet values = rows.values(column);
    // What is known only where the column is not NULL bounds its other values just as well.
    return values.mayBeNull() && place.node instanceof Scan
        ? rows.where(Exprs.isNotNull(column)).values(column).withNull(true)
        : values;
  }

  /** States the first tier's facts of a value, unless it merely passes through with them. */
  final Symbolic withFacts(Row row, Column column, Symbolic value) {
    ValueSet known = hasFacts() ? known(column) : value.likely();
    if (known.intersect(value.likely()).equals(value.likely())) {
      return value;
    }
    if (encoding.trustsFacts) {
      formula.axiom(live().and(row.exists()).implies(TypeTerms.isIn(formula, value, known)));
    }
    return value.withLikely(known.intersect(value.likely()));
  }
}
