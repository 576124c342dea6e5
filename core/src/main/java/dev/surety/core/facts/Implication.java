package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** On each row where all of a guard is TRUE, some expressions lie in given sets. */
final class Implication {
  final List<Expr> guard;
  final Map<Expr, ValueSet> then;

  Implication(List<Expr> guard, Map<Expr, ValueSet> then) {
    this.guard = guard;
    this.then = then;
  }

  Implication under(Expr condition) {
    return new Implication(Lists.concat(List.of(condition), guard), then);
  }

  Implication rename(Map<Column, Column> names) {
    return new Implication(Terms.rename(guard, names), rename(then, names));
  }

  static Map<Expr, ValueSet> rename(Map<Expr, ValueSet> sets, Map<Column, Column> names) {
    Map<Expr, ValueSet> renamed = new LinkedHashMap<>();
    sets.forEach((expr, set) -> renamed.merge(Terms.rename(expr, names), set, ValueSet::intersect));
    return renamed;
  }

  /** Draws the consequences if the guard holds, or else what follows whether or not it does. */
  void apply(Narrowing row) {
    List<Expr> open = new ArrayList<>();
    for (Expr condition : guard) {
      ValueSet truth = row.values(condition);
      if (!truth.mayBeTrue()) {
        return;
      }
      if (!truth.isAlwaysTrue()) {
        open.add(condition);
      }
    }
    if (open.isEmpty()) {
      then.forEach(row::assume);
    } else if (open.size() == 1) {
      row.assumeIf(open.get(0), then);
    }
  }
}
