package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** For each row on which a guard is TRUE, a table has a row with the same values. */
final class Inclusion {
  final List<Expr> guard;
  final Table table;

  /** From expressions over the table's columns to the row's own that are not distinct from them. */
  final Map<Expr, Expr> values;

  @Nullable private Map<Expr, List<Expr>> targets;

  Inclusion(List<Expr> guard, Table table, Map<Expr, Expr> values) {
    this.guard = guard;
    this.table = table;
    this.values = values;
  }

  Inclusion under(List<Expr> conditions) {
    return new Inclusion(Lists.concat(conditions, guard), table, values);
  }

  Inclusion rename(Map<Column, Column> names) {
    Map<Expr, Expr> renamed = new LinkedHashMap<>(values);
    renamed.replaceAll((target, value) -> Terms.rename(value, names));
    return new Inclusion(Terms.rename(guard, names), table, renamed);
  }

  /** The expressions over the table's columns whose value one of the row's own has. */
  List<Expr> targetsOf(Expr value) {
    if (targets == null) {
      Map<Expr, List<Expr>> index = new HashMap<>();
      values.forEach(
          (target, own) -> index.computeIfAbsent(own, k -> new ArrayList<>()).add(target));
      targets = index;
    }
    return targets.getOrDefault(value, List.of());
  }

  /** The row's own value for an expression over the table's columns, if it has one. */
  @Nullable
  Expr valueOf(Expr target) {
    Expr direct = values.get(target);
    if (direct != null
        || Terms.reads(target, c -> !values.containsKey(c) || !c.type().equalMeansIdentical())) {
      return direct;
    }
    return Terms.rename(target, values);
  }
}
