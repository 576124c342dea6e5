package dev.surety.sql.write;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A plan that is written once: the query itself, a CTE, or an upstream model. */
final class Definition {
  private final String name;
  private final Rel plan;
  private final boolean model;
  private final List<Place> places = new ArrayList<>();
  private final Set<Rel> hoisted = new LinkedHashSet<>();

  Definition(String name, Rel plan, boolean model) {
    this.name = name;
    this.plan = plan;
    this.model = model;
    collect(plan, false, false);
  }

  String name() {
    return name;
  }

  Rel plan() {
    return plan;
  }

  boolean isModel() {
    return model;
  }

  /** Its nodes and those of its subqueries, each before its inputs. */
  List<Place> places() {
    return Collections.unmodifiableList(places);
  }

  /**
   * Its nodes that are written as CTEs of their own. What is below them is not among its places.
   */
  Set<Rel> hoisted() {
    return Collections.unmodifiableSet(hoisted);
  }

  /** Whether the right side reads the left side's columns. */
  static boolean isLateral(Join join) {
    for (Column column : Plans.outerColumns(join.right())) {
      if (join.left().columns().contains(column)) {
        return true;
      }
    }
    return false;
  }

  private void collect(Rel node, boolean repeated, boolean joined) {
    places.add(new Place(node, repeated, joined));
    if (repeated && DuckDbDialect.cannotDecorrelate(node) && Plans.standsAlone(node)) {
      hoisted.add(node);
      return;
    }
    boolean joins = node.inputs().size() > 1;
    for (Expr expr : node.expressions()) {
      for (Subquery subquery : Plans.subqueries(expr)) {
        collect(subquery.plan(), true, true);
        joins = true;
      }
    }
    boolean loops = node instanceof Recursion || (node instanceof Join && isLateral((Join) node));
    List<Rel> inputs = node.inputs();
    for (int i = 0; i < inputs.size(); i++) {
      collect(inputs.get(i), repeated || (loops && i > 0), joined || joins);
    }
  }

  /** A node, with what stands above it in this definition. */
  static final class Place {
    final Rel node;

    /** Whether it may be evaluated again for each outer row or round of a recursion. */
    final boolean repeated;

    /** Whether its rows meet others above it: in a join, a set operation or a subquery. */
    final boolean joined;

    Place(Rel node, boolean repeated, boolean joined) {
      this.node = node;
      this.repeated = repeated;
      this.joined = joined;
    }
  }
}
