package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.rewrite.Violations;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** The tables that a claim depends on, down to the sources, with their preconditions. */
final class Scope {
  /** The most plan nodes in a claim and the models above it. Larger ones are not searched. */
  private static final int MAX_NODES = 600;

  private final List<Table> sources = new ArrayList<>();
  private final Map<Table, Rel> definitions = new LinkedHashMap<>();
  private final Map<Table, List<Clause>> preconditions = new LinkedHashMap<>();

  private Scope() {}

  /** Empty if the rows of some table cannot be made, or some precondition cannot be checked. */
  static Optional<Scope> of(Knowledge knowledge, Rel plan, List<Table> others) {
    return of(knowledge, plan, others, MAX_NODES);
  }

  /** For work that never runs the plan, and so can afford one of any size. */
  static Optional<Scope> ofAnySize(Knowledge knowledge, Rel plan, List<Table> others) {
    return of(knowledge, plan, others, Integer.MAX_VALUE);
  }

  private static Optional<Scope> of(
      Knowledge knowledge, Rel plan, List<Table> others, int maxNodes) {
    Scope scope = new Scope();
    Deque<Table> open = new ArrayDeque<>(Lists.concat(Plans.tables(plan), others));
    int nodes = Plans.nodes(plan).size();
    while (!open.isEmpty() && nodes <= maxNodes) {
      Table table = open.remove();
      if (scope.preconditions.containsKey(table)) {
        continue;
      }
      List<Clause> assumed = knowledge.assumed(table);
      Rel definition = knowledge.definition(table);
      if (assumed.stream().anyMatch(Unsupported.class::isInstance)
          || (definition == null && !knowledge.isSource(table))) {
        return Optional.empty();
      }
      scope.preconditions.put(table, Lists.filter(assumed, Violations::canCheck));
      assumed.forEach(clause -> open.addAll(tablesNamedBy(clause)));
      if (definition == null) {
        scope.sources.add(table);
      } else {
        scope.definitions.put(table, definition);
        open.addAll(Plans.tables(definition));
        nodes += Plans.nodes(definition).size();
      }
    }
    return nodes <= maxNodes ? Optional.of(scope) : Optional.empty();
  }

  static List<Table> tablesNamedBy(Clause clause) {
    List<Table> tables = new ArrayList<>();
    if (clause instanceof References) {
      tables.add(((References) clause).target());
    } else if (clause instanceof SameCount) {
      tables.add(((SameCount) clause).other());
    }
    for (Expr expr : Lists.concat(clause.operands(), List.of(clause.where()))) {
      Plans.subqueries(expr).forEach(subquery -> tables.addAll(Plans.tables(subquery.plan())));
    }
    return tables;
  }

  List<Table> sources() {
    return Collections.unmodifiableList(sources);
  }

  /** The plan of each upstream model. */
  Map<Table, Rel> definitions() {
    return Collections.unmodifiableMap(definitions);
  }

  /** By table: a source or an upstream model. */
  Map<Table, List<Clause>> preconditions() {
    return Collections.unmodifiableMap(preconditions);
  }

  /** Plans that are all empty just when the chosen preconditions hold. */
  List<Rel> breaches(BiPredicate<Table, Clause> chosen) {
    List<Rel> breaches = new ArrayList<>();
    preconditions.forEach(
        (table, clauses) -> {
          Scan scan = Scan.of(table);
          List<Expr> badRow = new ArrayList<>();
          for (Clause clause : Lists.filter(clauses, each -> chosen.test(table, each))) {
            if (clause instanceof RowCondition) {
              badRow.add(Violations.condition((RowCondition) clause, table, scan.columns()));
            } else {
              breaches.add(Violations.of(clause, table, Scan.of(table)));
            }
          }
          if (!badRow.isEmpty()) {
            breaches.add(new Filter(scan, Exprs.or(badRow)));
          }
        });
    return breaches;
  }

  /** The plan over sources alone. Each upstream model is computed once, by a prepared plan. */
  Rel inline(Rel plan, UnaryOperator<Rel> prepare) {
    Map<Table, Cte> models = new HashMap<>();
    return new PlanRewriter() {
      @Override
      protected Rel node(Rel node) {
        Rel definition = node instanceof Scan ? definitions.get(((Scan) node).table()) : null;
        if (definition == null) {
          return node;
        }
        Table table = ((Scan) node).table();
        Cte model = models.get(table);
        if (model == null) {
          model = new Cte(table.name(), rewrite(prepare.apply(definition)));
          models.put(table, model);
        }
        return new CteScan(model, node.columns());
      }
    }.rewrite(plan);
  }
}
