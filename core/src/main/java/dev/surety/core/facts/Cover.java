package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** For each row of a table there is a row here, with its values, on which a guard is TRUE. */
final class Cover {
  final List<Expr> guard;
  final Table table;

  /** From columns here to the table's columns whose very values they hold. */
  final Map<Column, Column> columns;

  /** Tells which of the table's rows a row stands for, and is NULL if none. */
  @Nullable final Column identity;

  Cover(List<Expr> guard, Table table, Map<Column, Column> columns, @Nullable Column identity) {
    this.guard = guard;
    this.table = table;
    this.columns = columns;
    this.identity = identity;
  }

  Cover withGuard(List<Expr> conditions) {
    return new Cover(conditions, table, columns, identity);
  }

  /** The part of this cover that speaks of some columns only, with no guard. */
  Cover restrict(Predicate<Column> keep) {
    Map<Column, Column> kept = new LinkedHashMap<>(columns);
    kept.keySet().removeIf(keep.negate());
    return new Cover(
        List.of(), table, kept, identity != null && keep.test(identity) ? identity : null);
  }

  Cover rename(Map<Column, Column> names) {
    Map<Column, Column> renamed = new LinkedHashMap<>();
    columns.forEach((here, there) -> renamed.put(names.getOrDefault(here, here), there));
    return new Cover(
        Terms.rename(guard, names),
        table,
        renamed,
        identity == null ? null : names.getOrDefault(identity, identity));
  }

  /** Whether the rows and the table's correspond one to one. */
  boolean isOneToOne(RelationFacts rows) {
    return identity != null && !rows.values(identity).mayBeNull() && rows.isKey(List.of(identity));
  }
}
