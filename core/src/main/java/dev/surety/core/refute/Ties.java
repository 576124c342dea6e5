package dev.surety.core.refute;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Settles the ties in a plan by the values of whole rows: one of the ways in which it may run. */
final class Ties extends PlanRewriter {
  /** The most columns that are added to an order. */
  private static final int MAX_KEYS = 24;

  /** Functions that give the same for any order of their rows, rounding apart. */
  private static final Set<String> ORDER_FREE =
      Set.of(
          ("count_star count count_if sum avg min max bool_and bool_or median stddev stddev_samp "
                  + "stddev_pop variance var_samp var_pop rank dense_rank percent_rank cume_dist")
              .split(" "));

  private static final Set<String> BY_PEERS =
      Set.of("rank", "dense_rank", "percent_rank", "cume_dist");
  private static final Set<String> BY_POSITION = Set.of("row_number", "ntile", "lag", "lead");
  private static final Pattern ALL_OR_NONE =
      Pattern.compile("(?i)(?<![\\d.])(100|0)(\\.0*)?\\s*(%|PERCENT)");

  private final boolean descending;

  private Ties(boolean descending) {
    this.descending = descending;
  }

  static Rel broken(Rel plan, boolean descending) {
    return new Ties(descending).rewrite(plan);
  }

  /** Whether the node's rows may depend on the order of its input. */
  static boolean matter(Rel node) {
    if (node instanceof Window) {
      return ((Window) node).calls().stream().anyMatch(Ties::seesOrder);
    }
    return node instanceof AsOfJoin
        || node instanceof Sample
        || (node instanceof Sort && ((Sort) node).cuts())
        || Plans.aggregateCalls(node).stream().anyMatch(Ties::seesOrder);
  }

  private static boolean seesOrder(AggregateCall call) {
    boolean adds = call.name().equals("sum") || call.name().equals("avg");
    return !ORDER_FREE.contains(call.name()) || (adds && call.argument(0).type().isFloating());
  }

  private static boolean seesOrder(WindowCall call) {
    return !ORDER_FREE.contains(call.call().name()) || countsRows(call);
  }

  /** Whether it goes by the places of rows, and never asks which are peers. */
  private static boolean countsRows(WindowCall call) {
    String name = call.call().name();
    return BY_POSITION.contains(name)
        || (!BY_PEERS.contains(name)
            && call.frame().unit() == Frame.Unit.ROWS
            && call.frame().exclusion() != Frame.Exclusion.GROUP
            && call.frame().exclusion() != Frame.Exclusion.TIES);
  }

  @Override
  protected Rel node(Rel node) {
    if (node instanceof Sort) {
      Sort sort = (Sort) node;
      return sort.order().isEmpty() && isOrdered(sort.input())
          ? sort
          : new Sort(
              sort.input(),
              extend(sort.order(), sort.input()),
              sort.offset(),
              sort.limit(),
              sort.position());
    }
    if (!matter(node)) {
      return node;
    }
    if (node instanceof Sample) {
      return sample((Sample) node);
    }
    if (node instanceof Window) {
      return window((Window) node);
    }
    Rel last = node.inputs().get(node.inputs().size() - 1);
    return node.map(input -> input.equals(last) ? sorted(input) : input, expr -> expr);
  }

  private Rel sample(Sample node) {
    if (node.maxRows() != null) {
      return new Sort(node.input(), extend(List.of(), node), 0, node.maxRows(), Expr.NOWHERE);
    }
    return ALL_OR_NONE.matcher(node.method()).find()
        ? node
        : Filter.of(node.input(), Literal.of(descending));
  }

  /** More keys would part the peers of a rank, so then the rows are only offered in order. */
  private Rel window(Window node) {
    boolean keys =
        node.calls().stream().allMatch(Ties::countsRows)
            && !(node.order().isEmpty() && isOrdered(node.input()));
    return keys
        ? new Window(
            node.input(), node.partition(), extend(node.order(), node.input()), node.calls())
        : node.map(this::sorted, expr -> expr);
  }

  /** The order of a subquery with ORDER BY is what its author meant the reader to see. */
  private Rel sorted(Rel input) {
    return isOrdered(input)
        ? input
        : new Sort(input, extend(List.of(), input), 0, null, Expr.NOWHERE);
  }

  private static boolean isOrdered(Rel node) {
    if (node instanceof CteScan) {
      return isOrdered(((CteScan) node).cte().plan());
    }
    return node instanceof Project || node instanceof Filter
        ? isOrdered(node.inputs().get(0))
        : node instanceof Sort;
  }

  private List<SortKey> extend(List<SortKey> order, Rel input) {
    List<Column> columns = input.columns().subList(0, Math.min(MAX_KEYS, input.columns().size()));
    return Lists.concat(
        order, Lists.map(columns, column -> new SortKey(column, descending, descending)));
  }
}
