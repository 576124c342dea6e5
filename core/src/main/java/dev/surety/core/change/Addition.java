package dev.surety.core.change;

import static java.util.Objects.requireNonNull;

import dev.surety.core.change.BagChange.Side;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.rewrite.Violations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Keeps an aggregate by addition, where the sink shows every column of it. The new value of a group
 * follows from the stored one and from the totals of its deleted and inserted rows, as {@link
 * Total} argues. The few groups that this leaves in doubt are recomputed.
 */
final class Addition {
  private final Aggregate node;
  private final Table sink;

  /** For each column of the aggregate, the position of the sink's column that shows it. */
  private final List<Integer> shownAt;

  private final Inputs inputs;
  private Bag held = Bag.EMPTY;

  private Addition(Aggregate node, Table sink, List<Integer> shownAt, Inputs inputs) {
    this.node = node;
    this.sink = sink;
    this.shownAt = shownAt;
    this.inputs = inputs;
  }

  /** The addition of the aggregate from which only projections lead to a result, if it has one. */
  @Nullable
  static Addition of(Rel result, Definitions definitions, Table sink, Inputs inputs) {
    Rel node = result;
    List<Integer> below = Positions.first(result.columns().size());
    Set<Integer> converted = new HashSet<>();
    while (node instanceof Project || definitions.behind(node) != null) {
      if (node instanceof Project) {
        Project project = (Project) node;
        List<Integer> above = below;
        below = new ArrayList<>();
        for (int at : above) {
          Expr value = at < 0 ? Literal.TRUE : project.assignments().get(at).value();
          if (isReversible(value)) {
            converted.add(below.size());
            value = ((Cast) value).operand();
          }
          below.add(project.input().columns().indexOf(value));
        }
        node = project.input();
      } else {
        node = requireNonNull(definitions.behind(node));
      }
    }
    if (!(node instanceof Aggregate)) {
      return null;
    }
    Aggregate aggregate = (Aggregate) node;
    List<Integer> shownAt = Lists.map(Positions.first(node.columns().size()), below::indexOf);
    boolean adds =
        !shownAt.contains(-1)
            && Collections.disjoint(converted, shownAt.subList(0, aggregate.keys().size()))
            && !aggregate.aggregates().isEmpty()
            && aggregate.aggregates().stream().allMatch(Total::isAdditive);
    return adds ? new Addition(aggregate, sink, shownAt, inputs) : null;
  }

  /** A cast, such as that of a sum to BIGINT, that either raises or loses nothing. */
  private static boolean isReversible(Expr value) {
    if (!(value instanceof Cast) || ((Cast) value).orNull()) {
      return false;
    }
    Type from = ((Cast) value).operand().type();
    return from.isExact() && value.type().isExact() && value.type().scale() >= from.scale();
  }

  /** The sink's rows of the groups that {@link #change} has touched. */
  Bag held() {
    return held;
  }

  boolean isFor(Aggregate other) {
    return other == node;
  }

  BagChange change(ChangeRules rules) {
    Bags bags = rules.bags;
    BagChange below = rules.change(node.input());
    Bag signed = bags.signed(below.inserted(), below.deleted());
    Bag totals = signed.isEmpty() ? signed : bags.store(totals(signed.table()));
    if (totals.isEmpty()) {
      return BagChange.NONE;
    }
    rules.steps.add(Step.ADDITION);
    rules.groups += totals.count();
    List<Integer> key = Positions.first(node.keys().size());
    Restriction touched = restriction(totals, key, bags);
    held = bags.stored(touched.through(shownAt::get).rowsOf(sink, inputs, bags));
    Bag merged = bags.store(merged(totals.scan(), held.as(Scan.of(sink))));

    int width = node.columns().size();
    Bag settled = bags.pick(where(merged, width, bags), Positions.first(width));
    Bag doubtful = bags.stored(where(merged, width + 1, bags));
    if (!doubtful.isEmpty()) {
      rules.steps.add(Step.GROUPS);
    }
    Bag inserted =
        bags.union(
            settled,
            doubtful.isEmpty()
                ? doubtful
                : rules.versions.rows(node, Side.NEW, restriction(doubtful, key, bags)));
    return new BagChange(
        side -> side == Side.NEW ? inserted : rules.versions.rows(node, side, touched), touched);
  }

  private static Restriction restriction(Bag groups, List<Integer> key, Bags bags) {
    return key.isEmpty()
        ? Restriction.ALL
        : Restriction.of(KeySet.of(bags.pick(groups, key), bags), key);
  }

  private static Bag where(Bag rows, int flag, Bags bags) {
    return bags.map(rows, scan -> new Filter(scan, scan.columns().get(flag)));
  }

  /**
   * The keys, and then each aggregate and the count of rows, first of inserted and then of deleted.
   */
  private Rel totals(Table signed) {
    Column sign = new Column("sign", Type.BIGINT);
    Rel rows = new Scan(signed, Lists.concat(node.input().columns(), List.of(sign)));
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call :
        Lists.concat(node.aggregates(), List.of(Violations.count("rows", Literal.TRUE)))) {
      for (String comparison : List.of(">", "<")) {
        Expr ofSide = Exprs.compare(comparison, sign, Literal.of(Type.BIGINT, 0));
        calls.add(
            new AggregateCall(
                call.output().fresh(),
                call.name(),
                call.arguments(),
                false,
                Exprs.and(call.filter(), ofSide),
                List.of(),
                call.position()));
      }
    }
    return new Aggregate(rows, node.keys(), calls);
  }

  /** The new row of each touched group; whether it is sure and is there; whether it is in doubt. */
  private Rel merged(Scan totals, Rel held) {
    int keys = node.keys().size();
    List<Column> key = totals.columns().subList(0, keys);
    List<Column> shown = Lists.map(shownAt, held.columns()::get);
    Iterator<Column> sums = totals.columns().listIterator(keys);
    List<Total> all =
        Lists.zip(
            node.aggregates(),
            shown.subList(keys, shown.size()),
            (call, old) ->
                new Total(call, Cast.to(call.output().type(), old), sums.next(), sums.next()));
    Expr gained = Total.isPositive(sums.next());
    Expr lost = Total.isPositive(sums.next());

    Expr stays =
        keys == 0
            ? Literal.TRUE
            : Exprs.or(gained, Exprs.not(lost), Exprs.or(Lists.map(all, Total::showsRows)));
    Expr gone = keys == 0 ? Literal.FALSE : Exprs.or(Lists.map(all, Total::showsNoRows));
    Expr sure = Exprs.and(stays, Exprs.and(Lists.map(all, Total::isSure)));
    List<Expr> row =
        Lists.concat(
            key, Lists.map(all, Total::value), List.of(sure, Exprs.not(Exprs.or(sure, gone))));
    Expr sameKey = Exprs.and(Lists.zip(key, shown, Exprs::notDistinct));
    return new Project(
        Join.of(Join.Kind.LEFT, totals, held, sameKey),
        Lists.map(row, value -> Assignment.named("value", value)));
  }
}
