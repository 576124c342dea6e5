package dev.surety.core.facts;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.function.aggregate.AggregateRule;
import dev.surety.core.function.aggregate.Group;
import dev.surety.core.function.aggregate.OrderSensitivity;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The facts of the functions over one window. */
final class Windows {
  private final Window node;
  private final RelationFacts input;
  private final List<Expr> partition;
  private final List<Expr> order;
  private final long partitionSize;

  Windows(Window node, RelationFacts input) {
    this.node = node;
    this.input = input;
    this.partition = input.row.resolve(node.partition());
    this.order = input.row.resolve(Lists.map(node.order(), SortKey::value));
    this.partitionSize = input.maxRowsPer(Lists.filter(partition, Terms::isStable));
  }

  RelationFacts facts() {
    Draft draft = input.draft().show(node.columns());
    List<Counted> calls = Lists.map(node.calls(), this::counted);
    draft.add(
        Lists.map(node.calls(), WindowCall::output),
        Lists.zip(node.calls(), calls, (call, rows) -> rows.rule().transfer(group(call, rows))));
    if (Terms.areStable(partition)) {
      draft.include(Lists.flatMap(calls, each -> each.inclusions(partition)));
      node.calls().forEach(call -> addDependencies(draft, call));
    }
    return draft.build();
  }

  Optional<FaultKind> possibleFault(AggregateCall asked) {
    for (WindowCall call : node.calls()) {
      if (call.output().equals(asked.output())) {
        Counted rows = counted(call);
        return rows.rule()
            .possibleFault(group(call, rows))
            .or(() -> new Frames(call.frame(), input).possibleFault(order));
      }
    }
    throw new IllegalArgumentException(asked + " is not a call of this window");
  }

  private Counted counted(WindowCall call) {
    // lag and lead fall back on a default that belongs to the current row, skipped or not.
    boolean skips = call.ignoreNulls() && AggregateCatalogue.rule(call.call()).readsFrame();
    return new Counted(call.call(), input, skips && call.call().arguments().size() == 1);
  }

  private Group group(WindowCall call, Counted rows) {
    if (!rows.rule().readsFrame()) {
      return rows.group(1, partitionSize);
    }
    Frames frame = new Frames(call.frame(), input);
    return rows.group(frame.holdsCurrentRow() ? 1 : 0, Math.min(partitionSize, frame.maxRows()));
  }

  private void addDependencies(Draft draft, WindowCall window) {
    AggregateCall call = window.call();
    Column output = call.output();
    List<Expr> place = Lists.concat(partition, List.of(output));
    AggregateRule rule = AggregateCatalogue.rule(call);
    AggregateRule.Numbering numbering = rule.numbering();
    if (numbering == AggregateRule.Numbering.ROWS) {
      draft.key(place);
    } else if (numbering == AggregateRule.Numbering.PEERS && Terms.areStable(order)) {
      draft.depend(
          List.of(
              new Dependency(List.of(), place, order, false),
              Dependency.of(Lists.concat(partition, order), output)));
    } else if (rule.readsFrame()
        && rule.orderSensitivity() == OrderSensitivity.NONE
        && Terms.areStable(call.expressions())
        && new Frames(window.frame(), input).isWholePartition(order.isEmpty())) {
      draft.depend(List.of(Dependency.of(partition, output)));
    }
    if (isNeighbour(call)) {
      addNeighbour(draft, call);
    }
    if (numbering != AggregateRule.Numbering.NONE && !input.covers.isEmpty()) {
      // Each partition has a first row.
      List<Expr> first = List.of(Exprs.compare("=", output, Literal.of(output.type(), 1)));
      Predicate<Column> fixed = input.closure().fixedBy(partition);
      List<Cover> whole = Lists.filter(input.covers, cover -> cover.guard.isEmpty());
      draft.cover(Lists.map(whole, cover -> cover.restrict(fixed).withGuard(first)));
    }
  }

  /** Whether a call gives the next or last row's value of something that is never NULL. */
  private boolean isNeighbour(AggregateCall call) {
    List<Expr> arguments = call.arguments();
    return (call.name().equals("lag") || call.name().equals("lead"))
        && AggregateCatalogue.rule(call).picksMember()
        && (arguments.size() == 1 || arguments.get(1).equals(Literal.of(Type.BIGINT, 1)))
        && !input.values(arguments.get(0)).mayBeNull();
  }

  /** Only one row of a partition has no neighbour. Steps between sorted values do not overlap. */
  private void addNeighbour(Draft draft, AggregateCall call) {
    Column neighbour = call.output();
    Expr value = input.row.resolve(call.argument(0));
    draft.key(List.of(Exprs.isNull(neighbour)), partition);
    if (order.isEmpty()
        || !order.get(0).equals(value)
        || !Terms.isStable(value)
        || value.type().isNested()) {
      return;
    }
    boolean above = call.name().equals("lead") != node.order().get(0).descending();
    Expr low = above ? value : neighbour;
    Expr high = above ? neighbour : value;
    List<Expr> present = List.of(Exprs.isNotNull(neighbour));
    boolean strict = input.isKey(Lists.concat(partition, List.of(value)));
    Expr sorted = Exprs.compare(strict ? "<" : "<=", low, high);
    draft.row(
        draft.row.plus(Map.of(), List.of(new Implication(present, Map.of(sorted, Sets.TRUE)))));
    draft.key(
        above ? List.of() : present,
        Lists.concat(partition, List.of(Assumptions.sharedPoint(low, high))));
  }
}
