package dev.surety.sql.write;

import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Values;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Writes plans as DuckDB SQL. A writer is immutable and may be shared between threads.
 *
 * <p>The SQL gives the plan's rows, types and top-level order. It evaluates nothing that can raise
 * on a row that a CASE, a WHERE, a HAVING, a join or an upstream model keeps from it. It does not
 * raise where only the reference semantics do, as on a division by zero; a plan says that with
 * {@code error(text)} under a CASE.
 */
public final class SqlWriter {
  private final Predicate<Expr> canRaise;
  private final String timeZone;

  private SqlWriter(Predicate<Expr> canRaise, String timeZone) {
    this.canRaise = canRaise;
    this.timeZone = timeZone;
  }

  /** A writer for DuckDB, in UTC, that asks the function catalogue what can raise. */
  public static SqlWriter duckDb() {
    return new SqlWriter(Catalogue::canRaise, "UTC");
  }

  /**
   * This writer with another judge of whether one call or cast could raise on some operands, were
   * nothing guarding it. Guards cost speed, and are enforced only for what it accepts.
   */
  public SqlWriter withCanRaise(Predicate<Expr> judge) {
    return new SqlWriter(judge, timeZone);
  }

  /** This writer with the time zone for plans whose own TIMESTAMPTZ types name none but UTC. */
  public SqlWriter withTimeZone(String zone) {
    return new SqlWriter(canRaise, zone);
  }

  /** The query of a plan in which each table is the database's table of the same name. */
  public WrittenSql query(Rel plan) {
    return query(plan, table -> Input.relation(Names.quote(table.name())));
  }

  /**
   * The query of a plan, whose columns keep their names and order.
   *
   * @param inputs asked once for each table that the plan, or a model that it reads, scans
   */
  public WrittenSql query(Rel plan, Function<Table, Input> inputs) {
    Survey survey = new Survey(plan, inputs);
    Hazards hazards = hazards();
    Fences fences = new Fences(survey, hazards);
    QueryWriter writer = new QueryWriter(survey, fences, hazards);
    String sql = writer.write();
    return new WrittenSql(sql, DuckDbSettings.of(survey, hazards, timeZone), writer.stages());
  }

  /**
   * One expression over columns of the given names. The guards of its CASEs hold; those of the
   * statement that it is put into are the caller's concern.
   *
   * @throws IllegalArgumentException if it has a subquery, which needs {@link #query}
   */
  public WrittenSql expression(Expr expr, Function<Column, String> names) {
    if (!Plans.subqueries(expr).isEmpty()) {
      throw new IllegalArgumentException("A subquery can be written only in a query: " + expr);
    }
    List<Column> columns = List.copyOf(Plans.columnsOf(expr));
    Select row = new Select(null);
    columns.forEach(column -> row.bind(column, Term.column(Names.quote(names.apply(column)))));
    Hazards hazards = hazards();
    String sql = new ExprWriter(row, hazards, null).value(expr).text();
    Rel plan = new Project(new Values(columns, List.of()), List.of(Assignment.named("e", expr)));
    Survey survey = new Survey(plan, table -> Input.relation(table.name()));
    return new WrittenSql(sql, DuckDbSettings.of(survey, hazards, timeZone), List.of());
  }

  private Hazards hazards() {
    return new Hazards(expr -> DuckDbDialect.mayThrow(expr, canRaise));
  }
}
