package dev.surety.core.witness;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rows of a source or model, with the clauses that are assumed of them. A clause is stated of a
 * row once one of its columns is read.
 */
final class TableRelation extends Derived {
  private static final long MAX_NUMBERED_ROWS = 16;

  final Table table;
  private final Map<Column, List<Clause>> byColumn = new HashMap<>();
  private final List<Clause> always = new ArrayList<>();
  private final List<References> references = new ArrayList<>();
  private final Set<List<Object>> stated = new HashSet<>();

  private TableRelation(Table table, Place place, Relation rows) {
    super(place, rows);
    this.table = table;
    for (Clause clause : encoding.knowledge.assumed(table)) {
      // Which rows a partial clause speaks of matters only to those who read its subject.
      List<Column> columns =
          Lists.flatMap(
              clause instanceof RowCondition
                  ? Lists.concat(clause.operands(), List.of(clause.where()))
                  : clause.operands(),
              Plans::columnsOf);
      columns.forEach(
          column -> byColumn.computeIfAbsent(column, key -> new ArrayList<>()).add(clause));
      if (columns.isEmpty()) {
        always.add(clause);
      }
      if (clause instanceof References) {
        references.add((References) clause);
      }
    }
  }

  static TableRelation of(Table table, Place place) {
    Knowledge knowledge = place.encoding.knowledge;
    Rel definition = knowledge.definition(table);
    if (definition != null && place.mayLookInside()) {
      return new TableRelation(table, place, place.inside(definition));
    }
    return new TableRelation(
        table,
        place,
        knowledge.isSource(table) ? new SourceRows(place, table) : new UnknownRelation(place));
  }

  /** States every clause of every row, for a model that is to be a whole input. */
  void stateAll(Row row) {
    encoding.knowledge.assumed(table).forEach(clause -> state(row, clause));
  }

  @Override
  Symbolic value(Row row, Column column) {
    for (Clause clause : byColumn.getOrDefault(column, List.of())) {
      encoding.agenda.soon(() -> state(row, clause));
    }
    return source(row).value(indexOf(column));
  }

  @Override
  void found(Row row) {
    super.found(row);
    always.forEach(clause -> encoding.agenda.soon(() -> state(row, clause)));
  }

  /** A foreign key of another table's row supplies a row of this one. */
  @Override
  List<Row> construct() {
    for (TableRelation child : encoding.tables()) {
      for (References reference : child.references) {
        if (reference.target() == table) {
          child.described().forEach(row -> child.stateParent(row, reference));
        }
      }
    }
    return super.construct();
  }

  @Override
  List<Origin> origins(Row row, Table wanted) {
    return wanted == table
        ? List.of(new Origin(Term.TRUE, row.handle()))
        : super.origins(row, wanted);
  }

  private void state(Row row, Clause clause) {
    if (!stated.add(List.of(row, clause))) {
      return;
    }
    if (clause instanceof References) {
      encoding.agenda.later(2, () -> stateParent(row, (References) clause));
      return;
    }
    ClauseTerms terms = new ClauseTerms(clause, this::on);
    formula.axiom(row.exists().implies(terms.breaksAlone(row).not()));
    if (clause instanceof Unique) {
      Keys.state(row, List.of(symbol, clause), terms.applies(row), key(row, clause.operands()));
    } else if (clause instanceof Disjoint) {
      encoding.agenda.forAll(
          this, other -> formula.axiom(terms.overlap((Disjoint) clause, row, other).not()));
    } else if (clause instanceof MaxRows && ((MaxRows) clause).limit() <= MAX_NUMBERED_ROWS) {
      Term number = formula.apply(clause, "number", TermSort.INT, row.identity());
      formula.axiom(terms.applies(row).implies(number.between(1, ((MaxRows) clause).limit())));
      Keys.state(row, List.of(symbol, clause), terms.applies(row), List.of(number));
    }
  }

  private void stateParent(Row row, References clause) {
    if (!stated.add(List.of(row, clause, "parent"))) {
      return;
    }
    ClauseTerms terms = new ClauseTerms(clause, this::on);
    TableRelation target = encoding.table(clause.target(), place.share);
    Row parent = target.skolem(clause, key(row, clause.key()));
    formula.axiom(
        terms
            .needsParent(row)
            .implies(parent.exists().and(terms.isParent(clause, target.on(parent), row))));
  }

  /**
   * A source's rows before any clause: only their types, and the years of their times, are known.
   */
  private static final class SourceRows extends UnknownRelation {
    private final Set<Column> notNull = new HashSet<>();

    SourceRows(Place place, Table table) {
      super(place);
      for (Clause clause : encoding.knowledge.assumed(table)) {
        if (clause instanceof RowCondition && clause.where().equals(Literal.TRUE)) {
          for (Expr conjunct : Exprs.conjuncts(((RowCondition) clause).condition())) {
            Expr test = Exprs.not(conjunct);
            if (Exprs.isCall(test, "is_null") && test.operands().get(0) instanceof Column) {
              notNull.add((Column) test.operands().get(0));
            }
          }
        }
      }
    }

    @Override
    Symbolic value(Row row, Column column) {
      Symbolic any = super.value(row, column);
      Symbolic value =
          new Symbolic(
              notNull.contains(column) ? Term.FALSE : any.isNull(), any.value(), known(column));
      if (column.type().isTemporal()) {
        formula.axiom(TypeTerms.isIn(formula, value, ValueSet.anyInput(column.type())));
      }
      return value;
    }

    @Override
    ValueSet known(Column column) {
      return ValueSet.anyInput(column.type()).withNull(!notNull.contains(column));
    }

    @Override
    List<List<Column>> keys() {
      return List.of();
    }
  }
}
