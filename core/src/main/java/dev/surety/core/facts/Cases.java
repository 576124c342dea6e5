package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** Proves a property of single rows case by case: matched or padded, this branch or that. */
final class Cases {
  /** The most cases that one proof examines. */
  private static final int BUDGET = 48;

  private final Predicate<RelationFacts> property;
  private int spent;

  private Cases(Predicate<RelationFacts> property) {
    this.property = property;
  }

  /** Whether the rows have a property, or fall by some selectors into parts that each have it. */
  static boolean all(
      RelationFacts rows, Predicate<Column> worthTrying, Predicate<RelationFacts> property) {
    if (rows.row.impossible || property.test(rows)) {
      return true;
    }
    List<Column> selectors = new ArrayList<>(Lists.filter(rows.selectors, worthTrying));
    Collections.reverse(selectors);
    Cases cases = new Cases(property);
    return cases.split(rows, selectors, 1)
        || (selectors.size() > 1 && cases.split(rows, selectors, 3));
  }

  private boolean split(RelationFacts rows, List<Column> selectors, int depth) {
    for (int i = 0; i < selectors.size() && depth > 0; i++) {
      Column selector = selectors.get(i);
      List<Column> rest = selectors.subList(i + 1, selectors.size());
      List<Literal> values = valuesOf(rows.values(selector));
      if (values.size() > 1
          && values.stream().allMatch(value -> holds(rows, selector, value, rest, depth))) {
        return true;
      }
    }
    return false;
  }

  private boolean holds(
      RelationFacts rows, Column selector, Literal value, List<Column> rest, int depth) {
    if (++spent > BUDGET) {
      return false;
    }
    RelationFacts part = rows.narrowed(Exprs.notDistinct(selector, value));
    return part.row.impossible || property.test(part) || split(part, rest, depth - 1);
  }

  /** All the values of a set, or none if they are not listed. */
  private static List<Literal> valuesOf(ValueSet set) {
    Collection<Literal> ordinary =
        set.type().is(Type.Kind.BOOLEAN) ? List.of(Literal.TRUE, Literal.FALSE) : set.members();
    if (ordinary == null) {
      return List.of();
    }
    return Lists.filter(Lists.concat(ordinary, List.of(Literal.nullOf(set.type()))), set::contains);
  }
}
