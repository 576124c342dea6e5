package dev.surety.core.witness;

import dev.surety.core.function.ExprEncoder;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.annotation.Nullable;

/** A row with the rows around it: all that an expression can read. */
final class Scope implements ExprEncoder.Scope {
  private static final double SUBQUERY_SHARE = 0.5;

  private final Encoding encoding;
  private final Row row;
  @Nullable private final Scope outer;
  private final ExprEncoder encoder;
  private final Map<Subquery, Term> atMostOneRow = new HashMap<>();

  Scope(Encoding encoding, Row row, @Nullable Scope outer) {
    this.encoding = encoding;
    this.row = row;
    this.outer = outer;
    this.encoder = new ExprEncoder(encoding.formula, this);
  }

  ExprEncoder encoder() {
    return encoder;
  }

  Row row() {
    return row;
  }

  @Nullable
  Scope outer() {
    return outer;
  }

  Object symbol() {
    return encoding.symbol(row.relation().symbol, outer == null ? null : outer.symbol());
  }

  Term live() {
    return row.exists().and(outer == null ? Term.TRUE : outer.live());
  }

  @Override
  public List<Term> identity() {
    return outer == null ? row.identity() : Lists.concat(outer.identity(), row.identity());
  }

  @Override
  public Symbolic column(Column column) {
    if (row.relation().indexOf(column) >= 0) {
      return row.value(column);
    }
    // A correlated node that is asked about alone has arbitrary constants around it.
    return outer != null
        ? outer.column(column)
        : TypeTerms.unknown(
            encoding.formula, column, column.name(), ValueSet.any(column.type()), List.of());
  }

  @Override
  public Symbolic subquery(Subquery subquery, List<Symbolic> operands) {
    Relation rows = rowsOf(subquery);
    if (subquery.kind() == Subquery.Kind.ANY) {
      return any(subquery, rows);
    }
    Search some = rows.anyRow();
    return subquery.kind() == Subquery.Kind.SCALAR
        ? some.row.value(0).onlyIf(some.found)
        : new Symbolic(Term.FALSE, some.found, ValueSet.booleans(true, true));
  }

  private Symbolic any(Subquery subquery, Relation rows) {
    List<Column> columns = subquery.plan().columns();
    if (columns.size() > 1 && !subquery.comparison().equals("=")) {
      return TypeTerms.unknown(
          encoding.formula,
          List.of(symbol(), subquery),
          "any",
          ValueSet.any(Type.BOOLEAN),
          identity());
    }
    Expr test =
        Exprs.and(
            Lists.zip(
                subquery.operands(),
                columns,
                (operand, column) -> Exprs.compare(subquery.comparison(), operand, column)));
    Term matched = search(rows, subquery, "true", test, Symbolic::isTrue);
    Term undecided = search(rows, subquery, "null", test, Symbolic::isNull);
    if (columns.size() > 1) {
      // DuckDB may answer NULL for a NULL anywhere, even in a row that another column tells apart.
      Expr hasNull = Exprs.or(Lists.map(Lists.concat(subquery.operands(), columns), Exprs::isNull));
      Term gaveUp =
          encoding.formula.apply(List.of(symbol(), subquery), "gave_up", TermSort.BOOL, identity());
      undecided =
          undecided.or(gaveUp.and(search(rows, subquery, "has null", hasNull, Symbolic::isTrue)));
    }
    return new Symbolic(matched.not().and(undecided), matched, ValueSet.any(Type.BOOLEAN));
  }

  private Term search(
      Relation rows, Subquery subquery, String name, Expr test, Function<Symbolic, Term> outcome) {
    return new Search(
            rows,
            List.of(symbol(), subquery, name),
            identity(),
            inner -> outcome.apply(encoding.scope(inner, this).encoder.value(test)))
        .found;
  }

  @Override
  public Term hasAtMostOneRow(Subquery subquery) {
    Term known = atMostOneRow.get(subquery);
    if (known != null) {
      return known;
    }
    Relation rows = rowsOf(subquery);
    Term single = rows.apply("single", TermSort.BOOL, List.of());
    encoding.agenda.forAll(
        rows,
        other ->
            encoding.formula.axiom(
                single.and(other.exists()).implies(other.isSameRow(rows.anyRow().row))));
    if (encoding.facts.of(subquery.plan()).maxRows() <= 1) {
      encoding.formula.axiom(rows.live().implies(single));
    }
    atMostOneRow.put(subquery, single);
    return single;
  }

  private Relation rowsOf(Subquery subquery) {
    return encoding.relation(subquery.plan(), this, row.relation().place.share * SUBQUERY_SHARE);
  }
}
