package dev.surety.internal.report;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WorkingScan;
import dev.surety.internal.text.Escapes;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** Prints a plan as a tree, one operator a line. A CTE is printed once, after the tree. */
public final class PlanText implements Rel.Visitor<String> {
  /** Deeper nodes are indented no further, which keeps the text linear in the plan's size. */
  private static final int DEEPEST_INDENT = 40;

  private final StringBuilder text = new StringBuilder();
  private final Set<Cte> seen = new HashSet<>();
  private final Queue<Cte> pending = new ArrayDeque<>();

  private PlanText() {}

  public static String of(Rel plan) {
    PlanText printer = new PlanText();
    printer.tree(plan, 1);
    while (!printer.pending.isEmpty()) {
      Cte cte = printer.pending.remove();
      printer.line("With " + cte.name(), 1);
      printer.tree(cte.plan(), 2);
    }
    return printer.text.toString();
  }

  private void tree(Rel node, int depth) {
    line(node.accept(this), depth);
    for (Subquery subquery : Lists.flatMap(node.expressions(), Plans::subqueries)) {
      line("Subquery", depth + 1);
      tree(subquery.plan(), depth + 2);
    }
    node.inputs().forEach(input -> tree(input, depth + 1));
  }

  private void line(String line, int depth) {
    text.append("  ".repeat(Math.min(depth, DEEPEST_INDENT)))
        .append(Escapes.visible(line))
        .append('\n');
  }

  @Override
  public String scan(Scan node) {
    return "Scan " + node.table();
  }

  @Override
  public String values(Values node) {
    return "Values " + TextReport.count(node.rows().size(), "row") + part(" of ", node.columns());
  }

  @Override
  public String series(Series node) {
    return "Series from "
        + node.start()
        + (node.inclusive() ? " through " : " before ")
        + node.stop()
        + " by "
        + node.step();
  }

  @Override
  public String filter(Filter node) {
    return "Filter " + node.condition();
  }

  @Override
  public String project(dev.surety.core.plan.Project node) {
    return "Project" + part(" ", assignments(node.assignments()));
  }

  @Override
  public String join(Join node) {
    return "Join " + Names.fold(node.kind().name()) + " on " + node.condition();
  }

  @Override
  public String asOfJoin(AsOfJoin node) {
    return "Join asof " + (node.outer() ? "left " : "") + "on " + node.match();
  }

  @Override
  public String aggregate(Aggregate node) {
    return "Aggregate"
        + part(" ", Lists.map(node.aggregates(), PlanText::call))
        + part(" by ", assignments(node.keys()));
  }

  @Override
  public String groupingSets(GroupingSets node) {
    return "Aggregate"
        + part(" ", Lists.map(node.aggregates(), PlanText::call))
        + part(" by sets ", Lists.map(node.sets(), set -> "(" + ExprText.list(set) + ")"));
  }

  @Override
  public String window(Window node) {
    return "Window"
        + part(" ", Lists.map(node.calls(), each -> call(each.call())))
        + part(" partition by ", node.partition())
        + order(node.order());
  }

  @Override
  public String sort(Sort node) {
    return (node.order().isEmpty() ? "Cut" : "Sort")
        + order(node.order())
        + (node.limit() == null ? "" : " limit " + node.limit())
        + (node.offset() == 0 ? "" : " offset " + node.offset());
  }

  @Override
  public String sample(Sample node) {
    return "Sample " + node.method();
  }

  @Override
  public String unnest(Unnest node) {
    return "Unnest" + part(" ", assignments(node.lists()));
  }

  @Override
  public String union(Union node) {
    return "Union all";
  }

  @Override
  public String setOperation(SetOperation node) {
    return (node.kind() == SetOperation.Kind.INTERSECT ? "Intersect" : "Except")
        + (node.all() ? " all" : "");
  }

  @Override
  public String cteScan(CteScan node) {
    if (seen.add(node.cte())) {
      pending.add(node.cte());
    }
    return "Scan " + node.cte().name();
  }

  @Override
  public String recursion(Recursion node) {
    return "Recurse " + node.working() + (node.distinct() ? " distinct" : "");
  }

  @Override
  public String workingScan(WorkingScan node) {
    return "Scan the last step of " + node.working();
  }

  private static List<String> assignments(List<Assignment> assignments) {
    return Lists.map(assignments, each -> named(each.value().toString(), each.column()));
  }

  private static String call(AggregateCall call) {
    boolean filtered = !call.filter().equals(Literal.TRUE);
    return named(call + (filtered ? " FILTER (" + call.filter() + ")" : ""), call.output());
  }

  private static String named(String value, Column column) {
    return value.equals(column.toString()) || value.equals(column.name())
        ? value
        : value + " AS " + column;
  }

  private static String order(List<SortKey> keys) {
    return part(
        " order by ",
        Lists.map(
            keys,
            key ->
                key.value()
                    + (key.descending() ? " DESC" : "")
                    + (key.nullsFirst() ? " NULLS FIRST" : "")));
  }

  private static String part(String before, List<?> items) {
    return items.isEmpty() ? "" : before + String.join(", ", Lists.map(items, Object::toString));
  }
}
