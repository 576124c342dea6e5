package dev.surety.core.witness;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Window functions, in terms of the positions of rows. One with no lemma here has only its facts.
 */
final class WindowRelation extends Derived {
  private final Window node;
  private final Ordering ordering;
  private final Map<List<Object>, Aggregates> frames = new HashMap<>();
  private boolean numbersRows;

  WindowRelation(Place place, Window node) {
    super(place, place.grouped(node.input()));
    this.node = node;
    this.ordering = new Ordering(this, input, node.partition(), node.order());
  }

  @Override
  Symbolic value(Row row, Column column) {
    Row own = source(row);
    if (input.indexOf(column) >= 0) {
      return own.value(column);
    }
    WindowCall window = node.calls().get(indexOf(column) - input.columns().size());
    AggregateCall call = window.call();
    Symbolic value = null;
    if (!isRankingOrNavigation(call.name())) {
      value = aggregate(own, window);
    } else if (!window.ignoreNulls() && call.order().isEmpty()) {
      value = rankingOrNavigation(own, window);
    } else if (call.order().isEmpty()) {
      value = outermostPresent(own, window);
    }
    return value != null
        ? value.withLikely(ValueSet.any(column.type()))
        : unknown(column, row.identity());
  }

  private static boolean isRankingOrNavigation(String name) {
    return Set.of(
            "row_number",
            "rank",
            "dense_rank",
            "rank_dense",
            "percent_rank",
            "cume_dist",
            "ntile",
            "lag",
            "lead",
            "first_value",
            "last_value",
            "nth_value",
            "first",
            "last",
            "fill")
        .contains(name);
  }

  @Nullable
  private Symbolic rankingOrNavigation(Row row, WindowCall window) {
    AggregateCall call = window.call();
    switch (call.name()) {
      case "row_number":
        numbersRows = true;
        return number(ordering.position(row));
      case "rank":
        numbersRows = true;
        return number(ordering.firstPeer(row));
      case "dense_rank":
      case "rank_dense":
        numbersRows = true;
        return number(ordering.denseRank(row));
      case "ntile":
        return tile(row, call);
      case "percent_rank":
        return fraction(
            row,
            call,
            ordering.firstPeer(row).eq(1),
            ordering.firstPeer(row).eq(ordering.size(row)).and(ordering.size(row).gt(1)));
      case "cume_dist":
        encoding.agenda.later(1, () -> ordering.lastPeer(ordering.at(row, ordering.size(row))));
        return fraction(row, call, Term.FALSE, ordering.lastPeer(row).eq(ordering.size(row)));
      case "lag":
        return neighbour(row, call, -1);
      case "lead":
        return neighbour(row, call, 1);
      case "first_value":
      case "last_value":
      case "nth_value":
        return inFrame(row, window);
      default:
        return null;
    }
  }

  private static Symbolic number(Term value) {
    return new Symbolic(Term.FALSE, value, ValueSet.any(Type.BIGINT));
  }

  private Symbolic tile(Row row, AggregateCall call) {
    Symbolic tile = unknown(call.output(), row.identity());
    if (call.argument(0) instanceof Literal) {
      Term tiles = on(row).value(call.argument(0)).value();
      Term last = tiles.le(ordering.size(row)).ite(tiles, ordering.size(row));
      formula.axiom(
          Term.all(live(), row.exists(), tile.isPresent(), tiles.ge(1))
              .implies(
                  tile.value()
                      .between(Term.of(1), ordering.position(row))
                      .and(
                          ordering
                              .position(row)
                              .eq(ordering.size(row))
                              .implies(tile.value().eq(last)))));
    }
    return tile;
  }

  private Symbolic fraction(Row row, AggregateCall call, Term isZero, Term isOne) {
    Symbolic fraction = unknown(call.output(), row.identity());
    formula.axiom(
        row.exists()
            .implies(isZero.eq(fraction.value().eq(0)).and(isOne.implies(fraction.value().eq(1)))));
    return fraction;
  }

  @Nullable
  private Symbolic neighbour(Row row, AggregateCall call, int direction) {
    List<Expr> arguments = call.arguments();
    Type type = call.output().type();
    Expr fallback = arguments.size() > 2 ? arguments.get(2) : Literal.nullOf(type);
    BigDecimal offset =
        arguments.size() > 1 ? FrameBounds.constant(arguments.get(1)) : BigDecimal.ONE;
    if (offset == null || !fallback.type().equals(type) || !call.argument(0).type().equals(type)) {
      return null;
    }
    Term position = ordering.position(row).plus(Term.integer(offset).times(direction));
    if (offset.compareTo(BigDecimal.ONE) > 0) {
      encoding.agenda.later(2, () -> ordering.at(row, position.minus(direction)));
    }
    return evaluated(ordering.at(row, position), call.argument(0))
        .when(ordering.reaches(row, position), on(row).value(fallback));
  }

  @Nullable
  private Symbolic inFrame(Row row, WindowCall window) {
    AggregateCall call = window.call();
    BigDecimal index =
        call.name().equals("nth_value") ? FrameBounds.constant(call.argument(1)) : BigDecimal.ONE;
    if (window.frame().exclusion() != Frame.Exclusion.NO_OTHERS
        || index == null
        || !call.argument(0).type().equals(call.output().type())) {
      return null;
    }
    FrameBounds frame = new FrameBounds(this, ordering, node.order(), window.frame(), row);
    Term position =
        call.name().equals("last_value")
            ? frame.end
            : frame.start.plus(Term.integer(index)).minus(1);
    return evaluated(ordering.at(row, position), call.argument(0))
        .onlyIf(position.between(frame.start, frame.end));
  }

  /** With IGNORE NULLS: the first or last value of a frame, or the nearest on one side. */
  @Nullable
  private Symbolic outermostPresent(Row row, WindowCall window) {
    AggregateCall call = window.call();
    boolean last = call.name().equals("last_value") || call.name().equals("lag");
    boolean ownFrame = call.name().equals("last_value") || call.name().equals("first_value");
    if (!(ownFrame || isNextDoor(call)) || !SameRows.isRepeatable(call.argument(0))) {
      return null;
    }
    Aggregates frame = aggregates(row, ownFrame ? window.frame() : oneSide(last));
    return frame.valueAt(
        call,
        frame.group.best(
            call,
            member -> frame.argument(call, member).isPresent(),
            (one, other) ->
                ordering.position(last ? other : one).lt(ordering.position(last ? one : other))));
  }

  /** Whether it is a {@code lag} or {@code lead} by one, with no default. */
  private static boolean isNextDoor(AggregateCall call) {
    List<Expr> plain = List.of(Literal.of(Type.BIGINT, 1), Literal.nullOf(call.output().type()));
    List<Expr> arguments = call.arguments();
    return (call.name().equals("lag") || call.name().equals("lead"))
        && arguments.subList(1, arguments.size()).equals(plain.subList(0, arguments.size() - 1));
  }

  /** All the rows before the current one, or all those after it. */
  private static Frame oneSide(boolean before) {
    Literal one = Literal.of(Type.BIGINT, 1);
    return new Frame(
        Frame.Unit.ROWS,
        before
            ? new Frame.Bound(Frame.Edge.UNBOUNDED_PRECEDING, null)
            : new Frame.Bound(Frame.Edge.FOLLOWING, one),
        before
            ? new Frame.Bound(Frame.Edge.PRECEDING, one)
            : new Frame.Bound(Frame.Edge.UNBOUNDED_FOLLOWING, null),
        Frame.Exclusion.NO_OTHERS);
  }

  @Nullable
  private Symbolic aggregate(Row row, WindowCall window) {
    if (window.ignoreNulls()) {
      return null;
    }
    Aggregates aggregates = aggregates(row, window.frame());
    Symbolic value = aggregates.value(window.call());
    NestedFrames.relate(aggregates, window.call(), row);
    return value;
  }

  private Aggregates aggregates(Row row, Frame frame) {
    List<Object> shape =
        Arrays.asList(
            frame.unit(),
            frame.start().edge(),
            frame.start().offset(),
            frame.end().edge(),
            frame.end().offset(),
            frame.exclusion());
    Aggregates aggregates = frames.get(List.of(row, shape));
    if (aggregates == null) {
      aggregates = new Aggregates(frameOf(row, frame, encoding.symbol(symbol, shape)));
      frames.put(List.of(row, shape), aggregates);
    }
    return aggregates;
  }

  private Group frameOf(Row row, Frame frame, Object frameSymbol) {
    if (FrameBounds.isWholePartition(frame, node.order())) {
      Group group =
          new Group(
              this,
              input,
              frameSymbol,
              ordering.partitionOf(row),
              row.exists(),
              other -> ordering.samePartition(row, other),
              new Group.Chosen(row, Term.TRUE),
              witness -> {});
      group.state(group.size.eq(ordering.size(row)));
      return group;
    }
    FrameBounds bounds = new FrameBounds(this, ordering, node.order(), frame, row);
    boolean excludes = frame.exclusion() != Frame.Exclusion.NO_OTHERS;
    List<Term> key =
        excludes
            ? Lists.concat(context(), row.identity())
            : Lists.concat(ordering.partitionOf(row), List.of(bounds.start, bounds.end));
    Group.Chosen first =
        excludes
            ? null
            : new Group.Chosen(ordering.at(row, bounds.start), bounds.start.le(bounds.end));
    Group group =
        new Group(
            this, input, frameSymbol, key, row.exists(), bounds::contains, first, witness -> {});
    Term span = bounds.end.ge(bounds.start).ite(bounds.end.minus(bounds.start).plus(1), Term.of(0));
    if (frame.exclusion() == Frame.Exclusion.CURRENT_ROW) {
      Term inside = ordering.position(row).between(bounds.start, bounds.end);
      group.state(group.size.eq(inside.ite(span.minus(1), span)));
    } else {
      group.state(excludes ? group.size.le(span) : group.size.eq(span));
    }
    bounds.stateDistances(group);
    return group;
  }

  /** Where rows are picked by their number, the first of each partition is the one to look at. */
  @Override
  List<Row> construct() {
    List<Row> rows = super.construct();
    return numbersRows
        ? Lists.concat(rows, Lists.map(ordering.leaders(1), leader -> row(leader.handle())))
        : rows;
  }
}
