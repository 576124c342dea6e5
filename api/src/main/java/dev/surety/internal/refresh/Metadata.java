package dev.surety.internal.refresh;

import dev.surety.core.change.Definitions;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Bounds;
import dev.surety.duckdb.version.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Settles a clause by a table's statistics, so that no row is read for it. */
final class Metadata {
  private Metadata() {}

  static boolean proves(Clause clause, Table table, Snapshot snapshot) {
    if (clause instanceof MaxRows) {
      return clause.where().equals(Literal.TRUE)
          && snapshot.maxRows().orElse(Long.MAX_VALUE) <= ((MaxRows) clause).limit();
    }
    if (!(clause instanceof RowCondition)) {
      return false;
    }
    List<Clause> known = new ArrayList<>();
    for (Column column :
        Plans.columnsOf(Exprs.and(clause.where(), ((RowCondition) clause).condition()))) {
      Bounds bounds = snapshot.bounds(column);
      if (!bounds.mayBeNull()) {
        known.add(RowCondition.notNull(column));
      }
      bounds.low().ifPresent(low -> known.addAll(bound(column, ">=", low)));
      bounds.high().ifPresent(high -> known.addAll(bound(column, "<=", high)));
    }
    return !known.isEmpty()
        && new Facts(new Definitions(Map.of(), Map.of(table, known)))
            .proves(clause, table, Scan.of(table));
  }

  private static List<Clause> bound(Column column, String comparison, Literal limit) {
    if (limit.isNull() || !limit.type().sql().equals(column.type().sql())) {
      return List.of();
    }
    Expr holds = Exprs.compare(comparison, column, new Literal(column.type(), limit.value()));
    return List.of(
        new RowCondition("a bound", Literal.TRUE, Exprs.or(Exprs.isNull(column), holds)));
  }
}
