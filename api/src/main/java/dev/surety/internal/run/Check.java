package dev.surety.internal.run;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.References;
import dev.surety.core.engine.Breach;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import java.util.List;

/** A clause that a run must test on the rows of a table. */
public final class Check {
  private final Table subject;
  private final Clause clause;
  private final Breach.Role role;

  private final Table rows;

  Check(Table subject, Clause clause, Breach.Role role) {
    this(subject, clause, role, subject);
  }

  private Check(Table subject, Clause clause, Breach.Role role, Table rows) {
    this.rows = rows;
    this.subject = subject;
    this.clause = clause;
    this.role = role;
  }

  /** This check on only some rows of its subject, whose columns match by position. */
  public Check on(Table someRows) {
    return new Check(subject, clause, role, someRows);
  }

  Table rows() {
    return rows;
  }

  public Table subject() {
    return subject;
  }

  public Clause clause() {
    return clause;
  }

  public Breach.Role role() {
    return role;
  }

  /** The subject, and any other table that the clause names. */
  public List<Table> tables() {
    return Lists.concat(List.of(subject), clause.tables());
  }

  /** The columns, of those tables, that the clause reads. */
  public List<Column> columns() {
    List<Expr> targetKey =
        clause instanceof References ? ((References) clause).targetKey() : List.of();
    return Lists.flatMap(
        Lists.concat(List.of(clause.where()), clause.operands(), targetKey), Plans::columnsOf);
  }
}
