package dev.surety.core.prove;

import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Union;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * Which columns of which sources each column of a plan is computed from. It guides hints and proves
 * nothing.
 */
final class Lineage {
  /** How many models a hint is pushed through before it is keyed by a model instead. */
  static final int MAX_DEPTH = 24;

  private final Knowledge knowledge;
  private final Map<Column, List<Expr>> definitions = new HashMap<>();
  private final Map<Column, Leaf> scanned = new HashMap<>();
  private final Set<Column> summed = new HashSet<>();
  private final Set<Table> entered = new HashSet<>();
  private final Map<Table, Integer> depths = new HashMap<>();

  Lineage(Rel plan, Knowledge knowledge) {
    this.knowledge = knowledge;
    add(plan, 0);
  }

  private void add(Rel plan, int depth) {
    for (Rel node : Plans.nodes(plan)) {
      if (node instanceof Scan) {
        Table table = ((Scan) node).table();
        depths.merge(table, depth, Math::min);
        for (int i = 0; i < node.columns().size(); i++) {
          scanned.put(node.columns().get(i), new Leaf(table, table.columns().get(i)));
        }
      } else if (node instanceof CteScan) {
        defineByPosition(node, ((CteScan) node).cte().plan());
      } else if (node instanceof Union
          || node instanceof SetOperation
          || node instanceof Recursion) {
        node.inputs().forEach(input -> defineByPosition(node, input));
      } else if (node instanceof Series) {
        definitions.put(node.columns().get(0), node.expressions());
      }
      assignments(node).forEach(each -> define(each.column(), each.value()));
      for (AggregateCall call : Plans.aggregateCalls(node)) {
        definitions.put(call.output(), call.arguments());
        if (call.name().startsWith("count")
            || call.name().equals("sum")
            || call.arguments().isEmpty()) {
          summed.add(call.output());
        }
      }
    }
  }

  /** The columns that a node computes row by row. */
  static List<Assignment> assignments(Rel node) {
    if (node instanceof Project) {
      return ((Project) node).assignments();
    }
    if (node instanceof GroupingSets) {
      return ((GroupingSets) node).keys();
    }
    return node instanceof Aggregate ? ((Aggregate) node).keys() : List.of();
  }

  private void defineByPosition(Rel node, Rel input) {
    Plans.pair(node.columns(), input.columns()).forEach(this::define);
  }

  private void define(Column column, Expr value) {
    if (column != value) {
      definitions.merge(column, List.of(value), (one, other) -> Lists.concat(one, other));
    }
  }

  /** The columns of sources, or of models that cannot be seen through, behind a column. */
  List<Leaf> leaves(Column column) {
    return trace(List.of(column)).leaves;
  }

  Trace trace(List<? extends Expr> exprs) {
    Trace trace = new Trace();
    exprs.forEach(expr -> follow(expr, trace));
    return trace;
  }

  private void follow(Expr expr, Trace trace) {
    if (expr instanceof Case) {
      Lists.concat(((Case) expr).results(), List.of(((Case) expr).otherwise()))
          .forEach(result -> follow(result, trace));
    } else if (expr instanceof Subquery) {
      Subquery subquery = (Subquery) expr;
      if (subquery.kind() == Subquery.Kind.SCALAR) {
        if (!definitions.containsKey(subquery.plan().columns().get(0))) {
          add(subquery.plan(), 0);
        }
        follow(subquery.plan().columns().get(0), trace);
      }
    } else if (!(expr instanceof Column)) {
      expr.operands().forEach(operand -> follow(operand, trace));
    } else if (trace.seen.add((Column) expr)) {
      trace.growsWithRows |= summed.contains(expr);
      Leaf leaf = scanned.get(expr);
      Expr inside = leaf == null ? null : inside(leaf);
      if (leaf != null && inside == null && trace.columns.add(leaf.column)) {
        trace.leaves.add(leaf);
      }
      (inside != null ? List.of(inside) : definitions.getOrDefault(expr, List.of()))
          .forEach(value -> follow(value, trace));
    }
  }

  /** The column of a model's plan that gives a column of its table. */
  @Nullable
  private Column inside(Leaf leaf) {
    Rel definition = knowledge.definition(leaf.table);
    int depth = depths.getOrDefault(leaf.table, 0);
    if (definition == null || depth >= MAX_DEPTH) {
      return null;
    }
    if (entered.add(leaf.table)) {
      add(definition, depth + 1);
    }
    return definition.columns().get(leaf.table.columns().indexOf(leaf.column));
  }

  /** The one column that an expression merely copies, casts apart; null if there is none. */
  @Nullable
  Leaf copiedFrom(Expr expr) {
    if (expr instanceof Cast) {
      return copiedFrom(expr.operands().get(0));
    }
    Leaf leaf = scanned.get(expr);
    if (leaf != null) {
      Column inside = inside(leaf);
      return inside == null ? leaf : copiedFrom(inside);
    }
    List<Expr> values = definitions.getOrDefault(expr, List.of());
    return values.size() == 1 && !summed.contains(expr) ? copiedFrom(values.get(0)) : null;
  }

  /** The tables met so far that are not seen through. */
  List<Table> tables() {
    List<Table> tables = Lists.filter(depths.keySet(), table -> !entered.contains(table));
    return tables.stream().sorted(Comparator.comparing(Table::name)).collect(Collectors.toList());
  }

  /** A column of a table. */
  static final class Leaf {
    private final Table table;
    private final Column column;

    Leaf(Table table, Column column) {
      this.table = table;
      this.column = column;
    }

    Table table() {
      return table;
    }

    Column column() {
      return column;
    }
  }

  /** What some expressions are computed from. */
  static final class Trace {
    final List<Leaf> leaves = new ArrayList<>();

    /** Whether a sum or count lies on the way. */
    boolean growsWithRows;

    private final Set<Column> seen = new HashSet<>();
    private final Set<Column> columns = new HashSet<>();
  }
}
