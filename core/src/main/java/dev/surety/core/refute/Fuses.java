package dev.surety.core.refute;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import dev.surety.core.plan.WorkingScan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/** Drops a world as soon as a recursion, a series or a repeated text grows past a fixed size. */
final class Fuses extends PlanRewriter {
  /** The most rows that one round of a recursion may add. */
  static final int MAX_WIDTH = 16;

  /** The most items in a series or a repetition whose length depends on the rows. */
  static final int MAX_LENGTH = 1000;

  private static final int MIN_ROUNDS = 8;
  private static final int MAX_ROUNDS = 400;
  private static final int MAX_CONSTANT_LENGTH = 100_000;
  private static final Set<String> SERIES = Set.of("range", "generate_series");
  private static final Set<String> REPETITIONS =
      Set.of("repeat", "lpad", "rpad", "list_resize", "array_resize", "bitstring", "to_base");

  static Rel apply(Rel plan) {
    return new Fuses().rewrite(plan);
  }

  /** The most rounds of a recursion: enough to count up to any small number in its step. */
  static int rounds(Recursion node) {
    List<Integer> limits = new ArrayList<>(List.of(MIN_ROUNDS));
    for (Expr expr : Lists.flatMap(Plans.nodes(node.step()), Rel::expressions)) {
      Plans.forEachExpr(
          expr,
          each -> {
            BigDecimal number = each instanceof Literal ? ((Literal) each).number() : null;
            if (number != null && !each.type().is(Type.Kind.BOOLEAN)) {
              limits.add((int) Math.min(MAX_ROUNDS, Math.abs(number.doubleValue()) + 2));
            }
          });
    }
    return Collections.max(limits);
  }

  /** The length of a series of constants, give or take a tenth; empty for any other. */
  static OptionalDouble length(Series node) {
    List<Double> places = new ArrayList<>();
    for (Expr expr : node.expressions()) {
      Literal constant = QuickCheck.constant(expr);
      BigDecimal place = constant == null ? null : Fit.place(constant);
      if (place == null) {
        return OptionalDouble.empty();
      }
      places.add(place.doubleValue());
    }
    double steps = (places.get(1) - places.get(0)) / places.get(2);
    return OptionalDouble.of(steps > 0 && Double.isFinite(steps) ? steps + 1 : 1);
  }

  static boolean isSeries(Expr expr) {
    return expr instanceof Call && SERIES.contains(((Call) expr).name());
  }

  @Override
  protected Rel node(Rel node) {
    if (node instanceof Series && length((Series) node).isEmpty()) {
      Series series = (Series) node;
      Expr stop = Mark.DROP.unless(isTooLong(series.expressions()), series.stop());
      return new Series(series.column(), series.start(), stop, series.step(), series.inclusive());
    }
    if (!(node instanceof Recursion)) {
      return node;
    }
    // With no new values to be had, UNION soon runs out of new rows.
    Recursion recursion = (Recursion) node;
    return recursion.distinct() && onlyCopies(recursion.step()) ? node : counted(recursion);
  }

  private static boolean onlyCopies(Rel node) {
    boolean copies =
        node instanceof Project
            ? node.expressions().stream().allMatch(Column.class::isInstance)
            : node instanceof Filter
                || node instanceof Join
                || node instanceof Union
                || node instanceof Scan
                || node instanceof CteScan
                || node instanceof WorkingScan;
    return copies && node.inputs().stream().allMatch(Fuses::onlyCopies);
  }

  @Override
  protected Expr expression(Expr original, Expr expr) {
    if (isSeries(expr)) {
      return Mark.DROP.unless(isTooLong(expr.operands()), expr);
    }
    if (!(expr instanceof Call) || !REPETITIONS.contains(((Call) expr).name())) {
      return expr;
    }
    List<Expr> tooLong = new ArrayList<>();
    for (Expr count : Lists.filter(expr.operands(), each -> each.type().is(Type.Kind.INTEGER))) {
      int limit = count instanceof Literal ? MAX_CONSTANT_LENGTH : MAX_LENGTH;
      tooLong.add(Exprs.compare(">", measure(count), Literal.of(Type.DOUBLE, limit)));
    }
    return Mark.DROP.unless(Exprs.or(tooLong), expr);
  }

  /** For the operands of {@code range}: a stop; a start and a stop; or those and a step. */
  private static Expr isTooLong(List<Expr> operands) {
    Expr span = measure(operands.get(0));
    if (operands.size() > 1) {
      span = Call.of("-", Type.DOUBLE, measure(operands.get(1)), span);
    }
    if (operands.size() > 2) {
      span = Call.of("/", Type.DOUBLE, span, measure(operands.get(2)));
    }
    return Exprs.compare(">", span, Literal.of(Type.DOUBLE, MAX_LENGTH));
  }

  private static Expr measure(Expr expr) {
    return expr.type().isNumeric()
        ? Cast.to(Type.DOUBLE, expr)
        : Call.of("epoch", Type.DOUBLE, expr);
  }

  /** Each row carries its round. That keeps UNION from ending a cycle, whose world is dropped. */
  private static Rel counted(Recursion node) {
    Column round = new Column("round", Type.INTEGER);
    Table working = new Table(node.working().name(), with(node.working().columns(), round));
    Rel anchor = extend(node.anchor(), node.anchor().columns(), Literal.of(Type.INTEGER, 0));
    Rel step =
        new PlanRewriter() {
          @Override
          protected Rel node(Rel each) {
            return each instanceof WorkingScan
                    && ((WorkingScan) each).working().equals(node.working())
                ? keep(new WorkingScan(working, with(each.columns(), round.fresh())), each)
                : each;
          }
        }.rewrite(node.step());

    Rel last = new WorkingScan(working, Lists.map(working.columns(), Column::fresh));
    Assignment done = Assignment.named("done", last.columns().get(node.columns().size()));
    AggregateCall width = AggregateCall.of(new Column("width", Type.BIGINT), "row_number");
    Rel numbered =
        new Window(
            Join.of(
                Join.Kind.INNER, step, new Aggregate(last, List.of(done), List.of()), Literal.TRUE),
            List.of(),
            List.of(),
            List.of(new WindowCall(width, Frame.standard(), false)));
    Expr runsAway =
        Exprs.or(
            Exprs.compare(">=", done.column(), Literal.of(Type.INTEGER, rounds(node))),
            Exprs.compare(">", width.output(), Literal.of(Type.BIGINT, MAX_WIDTH)));
    Rel next =
        extend(
            new Filter(numbered, Mark.DROP.unless(runsAway, Literal.TRUE)),
            step.columns(),
            Call.of("+", Type.INTEGER, done.column(), Literal.of(Type.INTEGER, 1)));
    List<Column> columns = with(node.columns(), round.fresh());
    return keep(new Recursion(working, columns, anchor, next, node.distinct()), node);
  }

  private static List<Column> with(List<Column> columns, Column last) {
    return Lists.concat(columns, List.of(last));
  }

  private static Rel keep(Rel input, Rel like) {
    return new Project(input, Lists.map(like.columns(), Assignment::keep));
  }

  private static Rel extend(Rel input, List<Column> kept, Expr round) {
    return new Project(
        input,
        Lists.concat(Lists.map(kept, Assignment::keep), List.of(Assignment.named("round", round))));
  }
}
