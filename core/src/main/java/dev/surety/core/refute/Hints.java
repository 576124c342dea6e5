package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import dev.surety.core.plan.WorkingScan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Reads plans and clauses for what may matter: which constants each column of a source meets, which
 * columns meet each other, and which numbers of rows are named. Only {@link Usage#isRead} must be
 * right; the rest is guesswork.
 */
final class Hints {
  private static final int MAX_COUNT = 1200;
  private static final Set<String> CONNECTIVES = Set.of("and", "or", "not");
  private static final Set<String> EQUALITIES = Set.of("=", "is_not_distinct_from", "in");
  private static final Set<String> COUNTING =
      Set.of("count_star", "count", "count_if", "row_number", "rank", "dense_rank", "ntile");

  private final Scope scope;
  private final Map<Column, Origin> origins = new HashMap<>();
  private final Map<Column, Usage> usages = new HashMap<>();
  private final Set<Rel> studied = new HashSet<>();
  private final Links equal = new Links();
  private final Links related = new Links();
  private final SortedSet<Integer> counts = new TreeSet<>();
  private boolean reading = true;

  Hints(Scope scope) {
    this.scope = scope;
    for (Table source : scope.sources()) {
      source.columns().forEach(column -> origins.put(column, Origin.of(column)));
    }
  }

  Usage usage(Column source) {
    return usages.computeIfAbsent(source, key -> new Usage());
  }

  /** Columns that are tested for equality, as in a join. */
  Links equal() {
    return equal;
  }

  /** Columns that are compared or computed with each other. */
  Links related() {
    return related;
  }

  /** Numbers of rows at which something may change. */
  List<Integer> counts() {
    return List.copyOf(counts);
  }

  /** Studies a claim about {@code subject}, whose rows are those of the plan. */
  void claim(Rel plan, Table subject, Clause clause) {
    plan(plan);
    alias(subject.columns(), plan);
    claim(subject, clause);
  }

  /** Studies a claim about a table, and the plan of that table if it has one in the scope. */
  void claim(Table subject, Clause clause) {
    table(subject);
    clause(clause);
    filter(clause.where());
    focus(Lists.concat(clause.operands(), List.of(clause.where())));
    if (clause instanceof MaxRows) {
      count((double) ((MaxRows) clause).limit());
    }
  }

  /** Studies the preconditions. The engine reads the columns of those that it must check. */
  void preconditions(Predicate<Clause> checked) {
    scope.preconditions().keySet().forEach(this::table);
    for (Clause clause : Lists.flatMap(scope.preconditions().values(), clauses -> clauses)) {
      reading = checked.test(clause);
      clause(clause);
    }
    reading = true;
  }

  /** Notes that someone reads these columns, which were studied. */
  void read(List<Column> columns) {
    columns.forEach(this::root);
  }

  /** Notes that these expressions, over columns that were studied, are what the claim is about. */
  void focus(List<? extends Expr> exprs) {
    for (Column column : Lists.flatMap(exprs, Plans::columnsOf)) {
      origin(column).sources().forEach(source -> usage(source).markCentral());
    }
  }

  private void clause(Clause clause) {
    Scope.tablesNamedBy(clause).forEach(this::table);
    root(clause.where());
    List<Origin> operands = Lists.map(clause.operands(), this::root);
    if (clause instanceof References) {
      List<Origin> targets = Lists.map(((References) clause).targetKey(), this::root);
      for (int i = 0; i < targets.size(); i++) {
        equate(List.of(operands.get(i), targets.get(i)));
      }
    } else if (clause instanceof Disjoint) {
      relate(Origin.anyOf(operands.subList(0, 2)));
    }
  }

  private void table(Table table) {
    Rel definition = scope.definitions().get(table);
    if (definition != null && !studied.contains(definition)) {
      plan(definition);
      alias(table.columns(), definition);
    }
  }

  void plan(Rel node) {
    if (!studied.add(node)) {
      return;
    }
    if (node instanceof Recursion) {
      plan(((Recursion) node).anchor());
      alias(((Recursion) node).working().columns(), ((Recursion) node).anchor());
    }
    node.inputs().forEach(this::plan);
    if (node instanceof Scan) {
      table(((Scan) node).table());
      alias(node.columns(), ((Scan) node).table().columns());
    } else if (node instanceof WorkingScan) {
      alias(node.columns(), ((WorkingScan) node).working().columns());
    } else if (node instanceof CteScan) {
      plan(((CteScan) node).cte().plan());
      alias(node.columns(), ((CteScan) node).cte().plan());
    } else if (node instanceof Union || node instanceof SetOperation || node instanceof Recursion) {
      combine(node);
    } else if (node instanceof Project) {
      assign(((Project) node).assignments());
    } else {
      node.expressions().forEach(this::root);
      compute(node);
    }
  }

  private void compute(Rel node) {
    if (node instanceof Filter || node instanceof Join) {
      filter(node.expressions().get(0));
    } else if (node instanceof AsOfJoin) {
      root(((AsOfJoin) node).match());
    } else if (node instanceof Aggregate) {
      assign(((Aggregate) node).keys());
      ((Aggregate) node).aggregates().forEach(this::aggregate);
    } else if (node instanceof GroupingSets) {
      assign(((GroupingSets) node).keys());
      ((GroupingSets) node).aggregates().forEach(this::aggregate);
    } else if (node instanceof Window) {
      window((Window) node);
    } else if (node instanceof Unnest) {
      assign(((Unnest) node).lists());
    } else if (node instanceof Sort && ((Sort) node).cuts()) {
      count(
          (double) ((Sort) node).offset() + Objects.requireNonNullElse(((Sort) node).limit(), 0L));
    } else if (node instanceof Values) {
      for (int i = 0; i < node.columns().size(); i++) {
        int place = i;
        List<Origin> cells = Lists.map(((Values) node).rows(), row -> value(row.get(place)));
        origins.put(node.columns().get(i), Origin.anyOf(cells));
      }
    } else if (node instanceof Series) {
      origins.put(node.columns().get(0), Origin.anyOf(Lists.map(node.expressions(), this::value)));
    }
  }

  private void combine(Rel node) {
    for (int i = 0; i < node.columns().size(); i++) {
      int place = i;
      List<Origin> sides = Lists.map(node.inputs(), input -> origin(input.columns().get(place)));
      equate(sides);
      Origin any = Origin.anyOf(sides);
      // What a recursion computes from constants alone is a depth.
      boolean depth = node instanceof Recursion && any.sources().isEmpty();
      origins.put(node.columns().get(i), depth ? Origin.COUNT : any);
    }
    if (!(node instanceof Union)) {
      node.columns().forEach(this::root);
    }
  }

  private void window(Window node) {
    for (WindowCall call : node.calls()) {
      aggregate(call.call());
      List<Origin> offsets = Lists.map(call.frame().expressions(), this::value);
      List<Origin> keys = Lists.map(node.order(), key -> value(key.value()));
      relate(Origin.anyOf(Lists.concat(offsets, offsets.isEmpty() ? List.of() : keys)));
      List<Origin> arguments = Lists.map(call.call().arguments(), this::value);
      relate(Origin.anyOf(Lists.concat(List.of(Origin.COUNT), offsets)));
      Lists.filter(arguments, each -> each.sources().isEmpty())
          .forEach(each -> relate(Origin.anyOf(List.of(Origin.COUNT, each))));
    }
  }

  private void aggregate(AggregateCall call) {
    filter(call.filter());
    List<Origin> arguments = Lists.map(call.arguments(), this::value);
    boolean ofConstants = arguments.stream().allMatch(each -> each.sources().isEmpty());
    origins.put(
        call.output(),
        COUNTING.contains(call.name()) || ofConstants
            ? Origin.COUNT
            : Origin.computed(arguments, call.output().type()));
  }

  private void assign(List<Assignment> assignments) {
    for (Assignment each : assignments) {
      Expr value = each.value();
      origins.put(each.column(), value instanceof Column ? origin((Column) value) : root(value));
    }
  }

  private void alias(List<Column> columns, Rel plan) {
    alias(columns, plan.columns());
  }

  private void alias(List<Column> columns, List<Column> originals) {
    for (int i = 0; i < columns.size(); i++) {
      origins.put(columns.get(i), origin(originals.get(i)));
    }
  }

  private Origin origin(Column column) {
    return origins.getOrDefault(column, Origin.NOTHING);
  }

  private Origin root(Expr expr) {
    return relate(value(expr));
  }

  private Origin value(Expr expr) {
    if (expr instanceof Literal) {
      boolean telling = !((Literal) expr).isNull() && !expr.type().is(Type.Kind.BOOLEAN);
      return telling ? Origin.of(List.of((Literal) expr)) : Origin.NOTHING;
    }
    if (expr instanceof Column) {
      Origin origin = origin((Column) expr);
      if (reading) {
        origin.sources().forEach(source -> usage(source).markRead());
      }
      return origin;
    }
    if (expr instanceof Case) {
      Case choice = (Case) expr;
      choice.conditions().forEach(this::root);
      List<Expr> results = Lists.concat(choice.results(), List.of(choice.otherwise()));
      return Origin.anyOf(Lists.map(results, this::value));
    }
    return expr instanceof Subquery ? subquery((Subquery) expr) : call(expr);
  }

  private Origin call(Expr expr) {
    String name = expr instanceof Call ? ((Call) expr).name() : "cast";
    List<Origin> operands = new ArrayList<>(Lists.map(expr.operands(), this::value));
    if (CONNECTIVES.contains(name)) {
      return Origin.NOTHING;
    }
    List<String> examples = expr instanceof Call ? Patterns.examples((Call) expr) : List.of();
    if (!examples.isEmpty()) {
      operands.set(1, Origin.of(Lists.map(examples, Literal::of)));
    }
    if (EQUALITIES.contains(name)) {
      equate(operands);
    }
    Origin result = Origin.computed(operands, expr.type());
    if (expr.type().is(Type.Kind.BOOLEAN)) {
      relate(result);
      return Origin.NOTHING;
    }
    return result;
  }

  private Origin subquery(Subquery subquery) {
    plan(subquery.plan());
    List<Column> columns = subquery.plan().columns();
    for (int i = 0; i < subquery.operands().size(); i++) {
      equate(List.of(value(subquery.operands().get(i)), value(columns.get(i))));
    }
    return subquery.kind() == Subquery.Kind.SCALAR ? value(columns.get(0)) : Origin.NOTHING;
  }

  private void equate(List<Origin> sides) {
    Origin all = relate(Origin.anyOf(sides));
    if (sides.stream().allMatch(side -> side.isCopied() || side.sources().size() <= 1)) {
      equal.link(all.sources());
    }
  }

  private Origin relate(Origin origin) {
    related.link(origin.sources());
    origin.sources().forEach(source -> usage(source).meets(origin.literals(), origin.types()));
    if (origin.isCounted()) {
      for (Literal literal : Lists.filter(origin.literals(), each -> each.type().isNumeric())) {
        count(Objects.requireNonNullElse(literal.number(), BigDecimal.ZERO).doubleValue());
      }
      Lists.filter(origin.types(), Type::isExact).forEach(type -> count(type.max().doubleValue()));
    }
    return origin;
  }

  private void count(double count) {
    if (count >= 1 && count < MAX_COUNT) {
      counts.add((int) count);
    }
  }

  /** Notes the parts of a condition that test one column of a source against constants. */
  private void filter(Expr condition) {
    Map<Column, List<Expr>> tests = new LinkedHashMap<>();
    for (Expr part : Exprs.conjuncts(condition)) {
      Set<Column> columns = Plans.columnsOf(part);
      if (columns.size() == 1 && origin(columns.iterator().next()).isCopied()) {
        tests.computeIfAbsent(columns.iterator().next(), key -> new ArrayList<>()).add(part);
      }
    }
    tests.forEach(
        (column, parts) -> {
          QuickCheck.Reader test = new QuickCheck(List.of(column)).compile(Exprs.and(parts));
          if (test != null) {
            origin(column).sources().forEach(source -> usage(source).isFilteredBy(test));
          }
        });
  }
}
