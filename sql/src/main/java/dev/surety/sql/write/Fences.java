package dev.surety.sql.write;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Union;
import dev.surety.sql.write.Definition.Place;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The nodes that no filter may be pushed into.
 *
 * <p>An optimizer moves a filter down by replacing each column with its definition, and makes up
 * filters of its own for the columns that joins compare. That breaks a guard in two ways: a guarded
 * expression that can raise is copied into a filter below its guard, or a filter that can raise
 * sinks below the point where a model, or a set operation, left rows out.
 */
final class Fences {
  private final Survey survey;
  private final Hazards hazards;

  /** The columns on which a filter may come down. */
  private final Set<Column> tested = new HashSet<>();

  /** Those of them on which that filter may raise, or may not be repeated. */
  private final Set<Column> endangered = new HashSet<>();

  private final Set<Rel> fenced = new HashSet<>();

  Fences(Survey survey, Hazards hazards) {
    this.survey = survey;
    this.hazards = hazards;
    for (Definition definition : survey.readersFirst()) {
      Rel plan = definition.plan();
      if (definition.isModel() && survey.excludesRows(plan) && isEndangered(plan)) {
        fenced.add(plan);
      }
      for (Place place : definition.places()) {
        visit(place.node);
      }
    }
  }

  boolean isFenced(Rel node) {
    return fenced.contains(node);
  }

  private void visit(Rel node) {
    for (Expr expr : node.expressions()) {
      for (Subquery subquery : Plans.subqueries(expr)) {
        test(subquery, node);
        tested.addAll(subquery.plan().columns());
      }
    }
    Definition target = survey.target(node);
    if (target != null) {
      passDown(node, target.plan());
    } else if (Traits.filters(node)) {
      node.expressions().forEach(condition -> test(condition, node));
      if (node instanceof Join) {
        tested.addAll(Plans.outerColumns(((Join) node).right()));
      }
    } else if (node instanceof Project) {
      define(node, ((Project) node).assignments());
    } else if (node instanceof Aggregate) {
      define(node, ((Aggregate) node).keys());
    } else if (node instanceof GroupingSets) {
      define(node, ((GroupingSets) node).keys());
    } else if (node instanceof Union) {
      node.inputs().forEach(branch -> passDown(node, branch));
    } else if (node instanceof SetOperation) {
      node.inputs().forEach(side -> tested.addAll(side.columns()));
      if (isEndangered(node)) {
        fenced.add(node);
      }
    }
  }

  private void test(Expr condition, Rel node) {
    tested.addAll(Plans.columnsOf(condition));
    hazards.in(condition).forEach(hazard -> endangered.addAll(Plans.columnsOf(hazard)));
    if (Hazards.isVolatile(condition)) {
      for (Rel input : node.inputs()) {
        tested.addAll(input.columns());
        endangered.addAll(input.columns());
      }
    }
  }

  private void define(Rel node, List<Assignment> assignments) {
    Rel input = node.inputs().get(0);
    List<Assignment> reached = Lists.filter(assignments, each -> tested.contains(each.column()));
    if (survey.excludesRows(input)) {
      Set<Column> results = aggregateResults(input);
      for (Expr hazard : Lists.flatMap(reached, each -> hazards.in(each.value()))) {
        if (Collections.disjoint(results, Plans.columnsOf(hazard))) {
          fenced.add(node);
          return;
        }
      }
    }
    for (Assignment assignment : reached) {
      Set<Column> read = Plans.columnsOf(assignment.value());
      tested.addAll(read);
      if (endangered.contains(assignment.column())) {
        endangered.addAll(read);
      }
    }
  }

  /** No filter sinks below the aggregation whose result it reads. */
  private static Set<Column> aggregateResults(Rel node) {
    return node instanceof Aggregate
        ? Set.copyOf(Lists.map(((Aggregate) node).aggregates(), AggregateCall::output))
        : Set.of();
  }

  private void passDown(Rel node, Rel input) {
    for (int i = 0; i < node.columns().size(); i++) {
      if (tested.contains(node.columns().get(i))) {
        tested.add(input.columns().get(i));
      }
      if (endangered.contains(node.columns().get(i))) {
        endangered.add(input.columns().get(i));
      }
    }
  }

  private boolean isEndangered(Rel node) {
    return node.columns().stream().anyMatch(endangered::contains);
  }
}
