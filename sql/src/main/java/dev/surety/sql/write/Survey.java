package dev.surety.sql.write;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.sql.write.Definition.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The definitions that make up one query, and how they read each other. */
final class Survey {
  private final Function<Table, Input> resolver;
  private final Map<Table, Input> inputs = new HashMap<>();
  private final Map<Table, Definition> models = new HashMap<>();
  private final Map<Cte, Definition> ctes = new HashMap<>();
  private final Map<Rel, Definition> hoisted = new HashMap<>();
  private final Set<Definition> ordered = new LinkedHashSet<>();
  private final Map<Definition, Integer> reads = new HashMap<>();
  private final Set<Definition> joined = new HashSet<>();
  private final Set<Rel> excluding = new HashSet<>();
  private final Set<Rel> varying = new HashSet<>();
  private final Set<Rel> combining = new HashSet<>();
  private final Definition root;

  Survey(Rel plan, Function<Table, Input> resolver) {
    this.resolver = resolver;
    this.root = define("query", plan, false);
    order();
    for (Definition definition : ordered) {
      List<Place> places = definition.places();
      for (int i = places.size() - 1; i >= 0; i--) {
        derive(places.get(i).node);
      }
    }
    for (Definition definition : readersFirst()) {
      for (Place place : definition.places()) {
        Definition target = target(place.node);
        if (target != null) {
          reads.merge(target, place.repeated ? 2 : 1, Integer::sum);
          if (isJoined(definition, place)) {
            joined.add(target);
          }
        }
      }
    }
  }

  Definition root() {
    return root;
  }

  /** Each definition after all that it reads, so the root is last. */
  List<Definition> definitions() {
    return List.copyOf(ordered);
  }

  List<Definition> readersFirst() {
    List<Definition> reversed = new ArrayList<>(ordered);
    Collections.reverse(reversed);
    return reversed;
  }

  /** The definition that a scan or a hoisted node stands for; null for any other node. */
  @Nullable
  Definition target(Rel node) {
    if (node instanceof CteScan) {
      return ctes.computeIfAbsent(
          ((CteScan) node).cte(), cte -> define(cte.name(), cte.plan(), false));
    }
    if (node instanceof Scan && input(((Scan) node).table()).isModel()) {
      return models.computeIfAbsent(
          ((Scan) node).table(), table -> define(table.name(), input(table).plan(), true));
    }
    return hoisted.get(node);
  }

  /** What a definition reads directly, once for each scan. */
  List<Definition> targets(Definition definition) {
    return Lists.filter(
        Lists.map(definition.places(), place -> target(place.node)), Objects::nonNull);
  }

  Input input(Table table) {
    return inputs.computeIfAbsent(table, resolver);
  }

  /** The SQL of every stored table that is read. */
  List<String> relations() {
    return Lists.map(Lists.filter(inputs.values(), input -> !input.isModel()), Input::relation);
  }

  /** Whether its rows may be asked for more than once. */
  boolean isShared(Definition definition) {
    return reads.getOrDefault(definition, 0) > 1;
  }

  /** Whether a node's rows meet others anywhere above it, in its own definition or a reader. */
  boolean isJoined(Definition definition, Place place) {
    return place.joined || joined.contains(definition);
  }

  /** Whether a filter that is pushed down from above this node could meet rows that it left out. */
  boolean excludesRows(Rel node) {
    return excluding.contains(node);
  }

  /** Whether two evaluations of a plan on the same tables may give different rows. */
  boolean varies(Rel node) {
    return varying.contains(node);
  }

  /** Whether a plan has a join, a subquery or a window, in its own definition or one it reads. */
  boolean combinesRows(Rel node) {
    return combining.contains(node);
  }

  private Definition define(String name, Rel plan, boolean model) {
    Definition definition = new Definition(name, plan, model);
    for (Rel node : definition.hoisted()) {
      hoisted.put(node, define("part", node.map(input -> input, expr -> expr), false));
    }
    return definition;
  }

  /** A depth-first walk with its own stack, since a chain of models has no bound on its length. */
  private void order() {
    Deque<Definition> path = new ArrayDeque<>(List.of(root));
    Map<Definition, Iterator<Definition>> open = new HashMap<>();
    while (!path.isEmpty()) {
      Iterator<Definition> rest =
          open.computeIfAbsent(path.peek(), definition -> targets(definition).iterator());
      if (!rest.hasNext()) {
        ordered.add(path.pop());
        continue;
      }
      Definition next = rest.next();
      if (!ordered.contains(next)) {
        if (open.containsKey(next)) {
          throw new IllegalArgumentException(next.name() + " reads itself");
        }
        path.push(next);
      }
    }
  }

  /** Derives what holds of a node, once that is done for all below it. */
  private void derive(Rel node) {
    Definition target = target(node);
    List<Rel> below = target == null ? node.inputs() : List.of(target.plan());
    boolean oneGroup = node instanceof Aggregate && ((Aggregate) node).keys().isEmpty();
    if (!oneGroup && (Traits.excludesRows(node) || below.stream().anyMatch(this::excludesRows))) {
      excluding.add(node);
    }
    List<Subquery> subqueries = Lists.flatMap(node.expressions(), Plans::subqueries);
    if (Traits.varies(node)
        || below.stream().anyMatch(this::varies)
        || subqueries.stream().anyMatch(subquery -> varies(subquery.plan()))) {
      varying.add(node);
    }
    if (Traits.combinesRows(node)
        || !subqueries.isEmpty()
        || below.stream().anyMatch(this::combinesRows)) {
      combining.add(node);
    }
  }
}
