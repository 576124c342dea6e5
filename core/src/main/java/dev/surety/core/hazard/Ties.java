package dev.surety.core.hazard;

import dev.surety.core.contract.Knowledge;
import dev.surety.core.facts.Facts;
import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.function.aggregate.AggregateRule;
import dev.surety.core.function.aggregate.OrderSensitivity;
import dev.surety.core.hazard.Uses.Use;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Finds all that could make a plan's bag of rows depend on input order. If none of it can happen,
 * the plan is deterministic.
 *
 * <p>Nodes are visited from the top, so each knows which of its columns still matter. Rows that tie
 * are harmless if they agree on those.
 */
public final class Ties {
  private static final Set<String> BLIND_TO_TIES =
      Set.of("rank", "dense_rank", "rank_dense", "percent_rank", "cume_dist");
  private static final Set<String> BY_POSITION =
      Set.of("row_number", "ntile", "lag", "lead", "fill");
  private static final Set<String> PICK_FROM_FRAME =
      Set.of("first_value", "last_value", "nth_value", "first", "last");

  private final Facts facts;
  @Nullable private final Knowledge upstream;
  private final Uses uses = new Uses();
  private final List<Tie> found = new ArrayList<>();

  private Ties(Facts facts, @Nullable Knowledge upstream) {
    this.facts = facts;
    this.upstream = upstream;
  }

  /** Those of a plan and of the models that it reads. */
  public static List<Tie> withUpstream(Rel plan, Facts facts, Knowledge knowledge) {
    return new Ties(facts, knowledge).find(plan);
  }

  /** Those of the plan itself. */
  public static List<Tie> of(Rel plan, Facts facts) {
    return new Ties(facts, null).find(plan);
  }

  private List<Tie> find(Rel plan) {
    Set<Rel> ordered = new LinkedHashSet<>();
    collect(plan, ordered);
    List<Rel> nodes = new ArrayList<>(ordered);
    Collections.reverse(nodes);
    uses.markAll(plan.columns(), Use.ROUGH);
    uses.markAll(Intervals.spelledFreely(plan.columns(), nodes), Use.IDENTITY);
    nodes.forEach(this::visit);
    for (Expr call : uses.volatileCalls()) {
      found.add(
          Tie.always(call + " is not known to give the same value each time", call.position()));
    }
    return List.copyOf(found);
  }

  private void collect(Rel plan, Set<Rel> ordered) {
    for (Rel node : ordered.contains(plan) ? List.<Rel>of() : Plans.nodes(plan)) {
      Rel definition =
          node instanceof Scan && upstream != null
              ? upstream.definition(((Scan) node).table())
              : null;
      if (definition != null) {
        collect(definition, ordered);
      }
      ordered.add(node);
    }
  }

  private void visit(Rel node) {
    if (node instanceof Project) {
      for (Assignment each : ((Project) node).assignments()) {
        markIfUsed(each.column(), each.value());
      }
    } else if (node instanceof Scan) {
      scan((Scan) node);
    } else if (node instanceof CteScan) {
      uses.passDown(node.columns(), ((CteScan) node).cte().plan().columns());
    } else if (node instanceof Union) {
      node.inputs().forEach(branch -> uses.passDown(node.columns(), branch.columns()));
    } else if (node instanceof Aggregate) {
      grouping(
          ((Aggregate) node).input(),
          ((Aggregate) node).keys(),
          Lists.map(((Aggregate) node).keys(), Assignment::value),
          node);
    } else if (node instanceof GroupingSets) {
      grouping(((GroupingSets) node).input(), ((GroupingSets) node).keys(), List.of(), node);
    } else if (node instanceof Window) {
      window((Window) node);
    } else if (node instanceof Sort) {
      limit((Sort) node);
    } else {
      other(node);
    }
  }

  private void other(Rel node) {
    if (node instanceof AsOfJoin) {
      asOf((AsOfJoin) node);
    }
    if (node instanceof Sample) {
      found.add(Tie.always("a sample is drawn anew each time", Expr.NOWHERE));
    }
    if (node instanceof SetOperation || node instanceof Recursion) {
      boolean merges = node instanceof SetOperation || ((Recursion) node).distinct();
      Use use = node instanceof Recursion ? Use.IDENTITY : Use.VALUE;
      for (Column column : node.columns()) {
        uses.mark(column, use);
      }
      node.inputs().forEach(input -> uses.passDown(node.columns(), input.columns()));
      node.columns()
          .forEach(
              column -> {
                if (merges) {
                  pickAmongEquals(column, node);
                }
              });
    }
    uses.markAll(
        node.expressions(),
        node instanceof Values || node instanceof Unnest || node instanceof Series
            ? Use.IDENTITY
            : Use.VALUE);
  }

  private void markIfUsed(Column column, Expr value) {
    Use use = uses.of(column);
    if (use != null) {
      uses.mark(value, use);
    }
  }

  private void scan(Scan scan) {
    Rel definition = upstream == null ? null : upstream.definition(scan.table());
    if (definition != null) {
      uses.passDown(scan.columns(), definition.columns());
    } else if (upstream != null && !upstream.isSource(scan.table())) {
      found.add(
          Tie.always("nothing is known of how " + scan.table() + " is computed", Expr.NOWHERE));
    }
  }

  /** Which of several equal values stands for them all is a matter of order. */
  private void pickAmongEquals(Column column, Rel node) {
    if (isToldApart(column, node)) {
      found.add(
          Tie.always(
              column + " is picked among values that are equal but not identical", Expr.NOWHERE));
    }
  }

  private boolean isToldApart(Column column, Rel node) {
    Type type = column.type();
    return uses.of(column) == Use.IDENTITY
        && !type.equalMeansIdentical()
        && (!type.isFloating() || facts.of(node).values(column).mayBeZero());
  }

  /**
   * What tied rows must agree on; null if agreeing is not enough, so that there must be no ties.
   */
  @Nullable
  private List<Expr> observed(Rel rows, List<? extends Expr> exprs) {
    boolean toldApart =
        Lists.flatMap(exprs, Plans::columnsOf).stream()
            .anyMatch(column -> isToldApart(column, rows));
    return toldApart ? null : List.copyOf(exprs);
  }

  private void grouping(Rel input, List<Assignment> keys, List<Expr> alwaysGrouped, Rel node) {
    for (Assignment key : keys) {
      pickAmongEquals(key.column(), node);
      uses.mark(key.value(), Use.VALUE);
      markIfUsed(key.column(), key.value());
    }
    for (AggregateCall call : Plans.aggregateCalls(node)) {
      if (uses.of(call.output()) != null) {
        aggregate(call, node, input, alwaysGrouped);
      }
    }
  }

  /**
   * An aggregate over the rows of {@code input} that agree on {@code group}, or over some of them.
   */
  private void aggregate(AggregateCall call, Rel node, Rel input, List<Expr> group) {
    Use use = Objects.requireNonNull(uses.of(call.output()));
    AggregateRule rule = AggregateCatalogue.rule(call);
    OrderSensitivity sensitivity = rule.orderSensitivity();
    boolean carriesValues = call.output().type().isFloating() && !call.distinct();
    uses.markAll(
        call.expressions().subList(call.arguments().size(), call.expressions().size()), Use.VALUE);
    for (int i = 0; i < call.arguments().size(); i++) {
      Use ofArgument = call.output().type().hasRange() ? Uses.closer(use, Use.VALUE) : Use.IDENTITY;
      uses.mark(
          call.argument(i),
          i == 0 && carriesValues && Set.of("sum", "avg", "min", "max").contains(call.name())
              ? use
              : ofArgument);
    }
    if (sensitivity == OrderSensitivity.ALWAYS
        || (sensitivity == OrderSensitivity.ROUNDING && use != Use.ROUGH)) {
      String why =
          sensitivity == OrderSensitivity.ALWAYS
              ? " may depend on the order of its rows"
              : " is rounded in an order that may vary, and more than the output depends on it";
      found.add(Tie.always(call + why, call.position()));
    } else if (sensitivity == OrderSensitivity.TIES && !isSortedList(call)) {
      List<Expr> keys = Lists.concat(group, rule.order());
      Rel rows =
          Filter.of(
              input,
              Exprs.and(
                  call.filter(), Exprs.and(Lists.map(rule.skipsNullsOf(), Exprs::isNotNull))));
      boolean oversight = !call.name().equals("any_value") && !call.name().equals("mode");
      List<Expr> values =
          call.name().equals("mode") ? call.arguments() : observed(input, call.arguments());
      found.add(
          new Tie(
              call
                  + " depends on the order of rows that tie"
                  + on(keys.subList(group.size(), keys.size())),
              call.position(),
              rows,
              call.name().equals("mode") ? group : keys,
              values,
              oversight));
    }
    if (sensitivity == OrderSensitivity.SIGN_OF_ZERO || call.distinct()) {
      pickAmongEquals(call.output(), node);
    }
  }

  /** Sorting gives one list for any order of rows, unless equal elements can be told apart. */
  private boolean isSortedList(AggregateCall call) {
    return call.name().equals("list")
        && call.argument(0).type().equalMeansIdentical()
        && uses.isSortedFirst(call.output());
  }

  private void window(Window node) {
    List<Expr> order = Lists.map(node.order(), SortKey::value);
    List<Expr> keys = Lists.concat(node.partition(), order);
    List<WindowCall> calls = Lists.filter(node.calls(), each -> uses.of(each.output()) != null);
    List<WindowCall> byPosition = Lists.filter(calls, Ties::isByPosition);
    for (WindowCall each : calls) {
      AggregateCall call = each.call();
      uses.markAll(Lists.concat(keys, each.frame().expressions()), Use.VALUE);
      if (BLIND_TO_TIES.contains(call.name())
          || BY_POSITION.contains(call.name())
          || PICK_FROM_FRAME.contains(call.name())) {
        uses.markAll(
            call.expressions(),
            Uses.closer(Objects.requireNonNull(uses.of(call.output())), Use.VALUE));
        boolean picks =
            !BLIND_TO_TIES.contains(call.name())
                && (!byPosition.contains(each) || !call.order().isEmpty());
        if (picks) {
          found.add(pickFromFrame(node, call, keys));
        }
      } else {
        aggregate(call, node, node.input(), node.partition());
      }
    }
    if (!byPosition.isEmpty()) {
      AggregateCall first = byPosition.get(0).call();
      List<Expr> seen = usedAbove(node, calls);
      found.add(
          new Tie(
              first + " depends on the order of rows that tie" + on(order),
              first.position(),
              node.input(),
              keys,
              observed(node.input(), seen),
              true));
    }
  }

  private Tie pickFromFrame(Window node, AggregateCall call, List<Expr> keys) {
    List<Expr> order =
        call.order().isEmpty()
            ? keys
            : Lists.concat(node.partition(), Lists.map(call.order(), SortKey::value));
    List<Expr> values =
        BY_POSITION.contains(call.name()) ? null : observed(node.input(), call.arguments());
    return new Tie(
        call + " depends on the order of rows that tie" + on(order),
        call.position(),
        node.input(),
        order,
        values,
        true);
  }

  /**
   * What can tell tied rows apart: the input's columns that matter above, and all that the calls
   * read.
   */
  private List<Expr> usedAbove(Window node, List<WindowCall> calls) {
    return Lists.concat(
        uses.among(node.input().columns()), Lists.flatMap(calls, WindowCall::expressions));
  }

  private static boolean isByPosition(WindowCall each) {
    Frame frame = each.frame();
    boolean wholePartition =
        frame.start().edge() == Frame.Edge.UNBOUNDED_PRECEDING
            && frame.end().edge() == Frame.Edge.UNBOUNDED_FOLLOWING;
    boolean excludesSelf =
        frame.exclusion() == Frame.Exclusion.CURRENT_ROW
            || frame.exclusion() == Frame.Exclusion.TIES;
    boolean framed = !BLIND_TO_TIES.contains(each.call().name()) || !each.call().order().isEmpty();
    return BY_POSITION.contains(each.call().name())
        || (framed && frame.unit() == Frame.Unit.ROWS && !wholePartition)
        || (excludesSelf && PICK_FROM_FRAME.contains(each.call().name()));
  }

  private void limit(Sort node) {
    Long limit = node.limit();
    boolean keepsAll =
        !node.cuts()
            || (node.offset() == 0 && limit != null && facts.of(node.input()).maxRows() <= limit);
    if (keepsAll) {
      return;
    }
    List<Expr> keys = Lists.map(node.order(), SortKey::value);
    List<Expr> seen = observed(node.input(), uses.among(node.columns()));
    // An order with several keys shows that its author has thought of ties.
    found.add(
        new Tie(
            "LIMIT may keep any of the rows that tie" + on(keys),
            node.position(),
            node.input(),
            keys,
            seen,
            keys.size() < 2));
    uses.markAll(keys, Use.VALUE);
  }

  private void asOf(AsOfJoin node) {
    Set<Column> right = new HashSet<>(node.right().columns());
    List<Expr> keys = new ArrayList<>(List.of(node.rightTime()));
    for (Expr conjunct : Exprs.conjuncts(node.condition())) {
      List<Expr> sides =
          Exprs.isCall(conjunct, "=") || Exprs.isCall(conjunct, "is_not_distinct_from")
              ? conjunct.operands()
              : List.of();
      List<Expr> own =
          Lists.filter(sides, side -> !Collections.disjoint(Plans.columnsOf(side), right));
      if (own.size() == 1 && right.containsAll(Plans.columnsOf(own.get(0)))) {
        keys.addAll(own);
      }
    }
    Rel rows = new Filter(node.right(), Exprs.isNotNull(node.rightTime()));
    found.add(
        new Tie(
            "the ASOF join may match any of the rows that tie" + on(keys),
            node.position(),
            rows,
            keys,
            observed(node.right(), uses.among(node.right().columns())),
            true));
  }

  private static String on(List<Expr> keys) {
    return keys.isEmpty() ? ", as all do without an ORDER BY" : " on " + ExprText.list(keys);
  }
}
