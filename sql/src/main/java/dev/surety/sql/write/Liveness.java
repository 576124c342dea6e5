package dev.surety.sql.write;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.sql.write.Definition.Place;
import java.util.HashSet;
import java.util.Set;

/** Finds the columns of a definition that nothing reads, so that no SELECT need list them. */
final class Liveness {
  private final Set<Column> live = new HashSet<>();

  private Liveness() {}

  static Set<Column> unread(Definition definition) {
    Liveness liveness = new Liveness();
    liveness.live.addAll(definition.plan().columns());
    Set<Column> unread = new HashSet<>();
    for (Place place : definition.places()) {
      liveness.visit(place.node);
      if (!Traits.filters(place.node)) {
        unread.addAll(place.node.columns());
      }
    }
    unread.removeAll(liveness.live);
    return unread;
  }

  /** Every reader of a node's columns is visited before it. */
  private void visit(Rel node) {
    if (node instanceof Project) {
      for (Assignment assignment : ((Project) node).assignments()) {
        if (live.contains(assignment.column())) {
          read(assignment.value());
        }
      }
      return;
    }
    node.expressions().forEach(this::read);
    if (node instanceof Join) {
      live.addAll(Plans.outerColumns(((Join) node).right()));
    } else if (node instanceof Unnest) {
      // Read or not, they multiply the rows.
      live.addAll(Lists.map(((Unnest) node).lists(), Assignment::column));
    } else if (node instanceof Union || node instanceof SetOperation || node instanceof Recursion) {
      node.inputs().forEach(input -> live.addAll(input.columns()));
    }
  }

  private void read(Expr expr) {
    live.addAll(Plans.columnsOf(expr));
    for (Subquery subquery : Plans.subqueries(expr)) {
      if (subquery.kind() != Subquery.Kind.EXISTS) {
        live.addAll(subquery.plan().columns());
      }
    }
  }
}
