package dev.surety.core.witness;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.engine.Loaded;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.Seed;
import dev.surety.core.smt.Budget;
import dev.surety.core.smt.Solver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Asks the solver for rows of a source that meet its preconditions. */
public final class SolvedRows {
  private static final int QUESTIONS = 12;

  private SolvedRows() {}

  /**
   * Different rows, each with only the cells that conditions on a row speak of. They are guesses,
   * since the solver takes a function that it does not know for any.
   */
  public static List<Map<Column, Literal>> of(Table source, Knowledge knowledge, Solver solver) {
    Set<Column> constrained = new LinkedHashSet<>();
    for (Clause clause : Lists.filter(knowledge.assumed(source), RowCondition.class::isInstance)) {
      if (Loaded.declaredNotNull(clause).isEmpty()) {
        constrained.addAll(
            Lists.flatMap(
                Lists.concat(clause.operands(), List.of(clause.where())), Plans::columnsOf));
      }
    }
    List<Column> columns = Lists.filter(source.columns(), constrained::contains);
    Questions questions = new Questions(knowledge, new Facts(knowledge), Budget.FULL);
    List<Map<Column, Literal>> rows = new ArrayList<>();
    for (int i = 0; i < QUESTIONS && !columns.isEmpty(); i++) {
      Obligation none =
          questions.empty(unlike(source, columns, columns.get(i % columns.size()), rows));
      none.prove(solver, Obligation.Stage.NONLINEAR);
      for (Seed seed : none.seeds()) {
        for (Map<Column, Literal> row : seed.rows().getOrDefault(source, List.of())) {
          Map<Column, Literal> cells = new HashMap<>(row);
          cells.keySet().retainAll(constrained);
          if (!rows.contains(cells)) {
            rows.add(cells);
          }
        }
      }
    }
    return rows;
  }

  /** The rows of a source that have a new value in one of its constrained columns. */
  private static Rel unlike(
      Table source, List<Column> constrained, Column varied, List<Map<Column, Literal>> known) {
    Scan scan = Scan.of(source);
    Function<Column, Column> scanned =
        column -> scan.columns().get(source.columns().indexOf(column));
    List<Expr> conditions = new ArrayList<>();
    for (Map<Column, Literal> row : known) {
      Literal value = row.get(varied);
      if (value != null) {
        conditions.add(Exprs.not(Exprs.notDistinct(scanned.apply(varied), value)));
      }
    }
    // The solver is told only of the columns that a question reads.
    for (Column column : Lists.map(constrained, scanned)) {
      conditions.add(Exprs.or(Exprs.isNull(column), Exprs.isNotNull(column)));
    }
    return new Filter(scan, Exprs.and(conditions));
  }
}
