package dev.surety.core.facts;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.WorkingScan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Rewrites grouping sets as the union of one aggregation for each set.
 *
 * <pre>
 * GroupingSets((a, b), (a))        Union
 *   input                     ->     Project(a, b)    over Aggregate(a, b) over CteScan(input)
 *                                    Project(a, NULL) over Aggregate(a)    over CteScan(input)
 * </pre>
 */
public final class GroupingSetsExpansion {
  private GroupingSetsExpansion() {}

  /**
   * A plan with the node's rows and columns. If the input reads outer columns or the rows of a
   * recursive step, the branches share the input node itself.
   */
  public static Rel expand(GroupingSets node) {
    Map<Column, Column> computed = new LinkedHashMap<>();
    List<Assignment> inputs = new ArrayList<>(Lists.map(node.input().columns(), Assignment::keep));
    for (Assignment key : node.keys()) {
      computed.put(key.column(), key.column().fresh());
      inputs.add(new Assignment(Objects.requireNonNull(computed.get(key.column())), key.value()));
    }
    Rel input = new Project(node.input(), inputs);
    boolean shareable =
        Plans.outerColumns(input).isEmpty()
            && Plans.nodes(input).stream().noneMatch(WorkingScan.class::isInstance);
    Cte cte = new Cte("grouped", input);
    return new Union(
        node.columns(),
        Lists.map(
            node.sets(),
            set -> {
              Rel rows = shareable ? CteScan.of(cte) : input;
              return branch(node, set, rows, computed, Plans.pair(input.columns(), rows.columns()));
            }));
  }

  private static Rel branch(
      GroupingSets node,
      List<Column> set,
      Rel rows,
      Map<Column, Column> computed,
      Map<Column, Column> names) {
    List<Assignment> keys = new ArrayList<>();
    List<Assignment> outputs = new ArrayList<>();
    computed.forEach(
        (key, value) -> {
          Column column = key.fresh();
          if (set.contains(key)) {
            keys.add(new Assignment(column, Plans.substitute(value, names)));
            outputs.add(Assignment.keep(column));
          } else {
            outputs.add(new Assignment(column, Literal.nullOf(key.type())));
          }
        });
    List<AggregateCall> calls =
        Lists.map(
            node.aggregates(),
            call -> call.map(e -> Plans.substitute(e, names)).withOutput(call.output().fresh()));
    calls.forEach(call -> outputs.add(Assignment.keep(call.output())));
    node.groupings()
        .forEach(
            (column, asked) -> {
              long bits = 0;
              for (Column key : asked) {
                bits = 2 * bits + (set.contains(key) ? 0 : 1);
              }
              outputs.add(new Assignment(column.fresh(), Literal.of(column.type(), bits)));
            });
    return new Project(new Aggregate(rows, keys, calls), outputs);
  }
}
