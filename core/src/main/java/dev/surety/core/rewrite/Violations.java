package dev.surety.core.rewrite;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.List;
import java.util.Map;

/**
 * The rows that break a clause, as a plan that is empty just when the clause holds.
 *
 * <p>A row on which the clause cannot be evaluated is among them. That is tested by the explicit
 * condition of each fault, since DuckDB does not raise reliably.
 */
public final class Violations {
  private Violations() {}

  /** Whether the rows of one run can show that the clause is broken. */
  public static boolean canCheck(Clause clause) {
    return !(clause instanceof Deterministic || clause instanceof Unsupported);
  }

  /**
   * The condition that a row breaks the clause. It never raises and is never NULL.
   *
   * @param row the columns that stand for those of {@code subject}, by position
   */
  public static Expr condition(RowCondition clause, Table subject, List<Column> row) {
    return new ClauseOnRow(clause, subject, row).breaks(Exprs.isNotTrue(clause.condition()));
  }

  /**
   * The offending rows among {@code rows}, which has the columns of {@code subject} by position, as
   * has the result. Other tables that the clause names are scanned.
   *
   * <p>All the rows of a repeated key or an overlap offend. For {@code max_rows}, those past the
   * limit do. For {@code same_count} no row is to blame, so the result is instead one row with both
   * counts, and the count of rows on which its condition cannot be evaluated.
   *
   * @throws IllegalArgumentException unless {@link #canCheck}
   */
  public static Rel of(Clause clause, Table subject, Rel rows) {
    return clause.accept(new Planner(subject, rows));
  }

  private static final class Planner implements Clause.Visitor<Rel> {
    private final Table subject;
    private final Rel rows;
    private final Cte shared;

    Planner(Table subject, Rel rows) {
      this.subject = subject;
      this.rows = rows;
      this.shared = new Cte("checked", rows);
    }

    @Override
    public Rel rowCondition(RowCondition clause) {
      return new Filter(rows, condition(clause, subject, rows.columns()));
    }

    @Override
    public Rel unique(Unique clause) {
      Rel all = read(subject);
      ClauseOnRow member = on(clause, all);
      List<Assignment> keys =
          Lists.map(clause.key(), key -> Assignment.named("key", member.value(key)));
      Column size = new Column("size", Type.BIGINT);
      Rel repeated =
          new Filter(
              new Aggregate(
                  Filter.of(all, member.counts(Literal.TRUE)),
                  keys,
                  List.of(AggregateCall.of(size, "count_star"))),
              Exprs.compare(">", size, Literal.of(Type.BIGINT, 1)));

      Rel candidates = read(subject);
      ClauseOnRow row = on(clause, candidates);
      Expr sameKey =
          Exprs.and(
              Lists.zip(
                  clause.key(),
                  keys,
                  (key, group) -> Exprs.notDistinct(row.value(key), group.column())));
      Rel counted = Filter.of(candidates, row.counts(Literal.TRUE));
      return withBadRows(
          Join.of(Join.Kind.SEMI, counted, repeated, sameKey), clause, Literal.FALSE);
    }

    @Override
    public Rel references(References clause) {
      Rel children = read(subject);
      ClauseOnRow row = on(clause, children);
      Rel parents = read(clause.target());
      Map<Column, Column> parent = Plans.pair(clause.target().columns(), parents.columns());
      Expr matches =
          Exprs.and(
              Lists.zip(
                  clause.key(),
                  clause.targetKey(),
                  (key, target) ->
                      Exprs.compare(
                          "=",
                          row.value(key),
                          ClauseOnRow.orNull(Plans.substitute(target, parent)))));
      Expr complete = row.counts(Exprs.and(Lists.map(clause.key(), Exprs::isNotNull)));
      Rel orphans = Join.of(Join.Kind.ANTI, Filter.of(children, complete), parents, matches);
      return withBadRows(orphans, clause, Literal.FALSE);
    }

    /** In order of their starts, a range overlaps some earlier one, or the next one, or none. */
    @Override
    public Rel disjoint(Disjoint clause) {
      Rel all = read(subject);
      ClauseOnRow row = on(clause, all);
      Expr low = row.value(clause.low());
      Expr high = row.value(clause.high());
      Expr hasPoints =
          row.counts(
              Exprs.and(Exprs.isNotNull(clause.low()), endsAfter(clause.high(), clause.low())));

      Frame earlier = rowsBetween(Frame.Edge.UNBOUNDED_PRECEDING, Frame.Edge.PRECEDING);
      WindowCall latestEnd = over(earlier, "max", high);
      WindowCall anyOpen = over(earlier, "bool_or", Exprs.isNull(high));
      WindowCall nextStart =
          over(rowsBetween(Frame.Edge.FOLLOWING, Frame.Edge.FOLLOWING), "min", low);
      Rel neighbours =
          new Window(
              Filter.of(all, hasPoints),
              Lists.map(clause.key(), row::value),
              List.of(new SortKey(low, false, false)),
              List.of(latestEnd, anyOpen, nextStart));
      Expr overlaps =
          Exprs.or(
              anyOpen.output(),
              Exprs.compare(">", latestEnd.output(), low),
              Exprs.and(Exprs.isNotNull(nextStart.output()), endsAfter(high, nextStart.output())));
      Rel overlapping =
          new Project(new Filter(neighbours, overlaps), Lists.map(all.columns(), Assignment::keep));
      return withBadRows(overlapping, clause, Exprs.isNull(clause.low()));
    }

    @Override
    public Rel maxRows(MaxRows clause) {
      Rel all = read(subject);
      Rel counted = Filter.of(all, on(clause, all).counts(Literal.TRUE));
      Rel excess = new Sort(counted, List.of(), clause.limit(), null, Expr.NOWHERE);
      return withBadRows(excess, clause, Literal.FALSE);
    }

    @Override
    public Rel sameCount(SameCount clause) {
      Rel all = read(subject);
      ClauseOnRow row = on(clause, all);
      AggregateCall actual = count("rows", row.counts(Literal.TRUE));
      AggregateCall failed = count("not_evaluated", row.breaks(Literal.FALSE));
      AggregateCall expected = count("expected", Literal.TRUE);
      Rel counts =
          Join.of(
              Join.Kind.INNER,
              new Aggregate(all, List.of(), List.of(actual, failed)),
              new Aggregate(read(clause.other()), List.of(), List.of(expected)),
              Literal.TRUE);
      Expr differ =
          Exprs.or(
              Exprs.compare("<>", actual.output(), expected.output()),
              Exprs.compare(">", failed.output(), Literal.of(Type.BIGINT, 0)));
      return new Project(
          new Filter(counts, differ),
          Lists.map(List.of(actual, expected, failed), call -> Assignment.keep(call.output())));
    }

    @Override
    public Rel deterministic(Deterministic clause) {
      throw new IllegalArgumentException("cannot be checked on rows: " + clause);
    }

    @Override
    public Rel unsupported(Unsupported clause) {
      throw new IllegalArgumentException("cannot be checked on rows: " + clause);
    }

    /** Adds the rows that break the clause whatever the other rows are. */
    private Rel withBadRows(Rel offenders, Clause clause, Expr bad) {
      Rel all = read(subject);
      Expr breaks = on(clause, all).breaks(bad);
      return breaks.equals(Literal.FALSE)
          ? offenders
          : new Union(
              Lists.map(all.columns(), Column::fresh), List.of(offenders, new Filter(all, breaks)));
    }

    /** A table's rows in new columns. A stored table is scanned again rather than buffered. */
    private Rel read(Table table) {
      if (!table.equals(subject)) {
        return Scan.of(table);
      }
      return rows instanceof Scan ? Scan.of(((Scan) rows).table()) : CteScan.of(shared);
    }

    private ClauseOnRow on(Clause clause, Rel input) {
      return new ClauseOnRow(clause, subject, input.columns());
    }
  }

  /** The number of rows on which the condition is TRUE. */
  public static AggregateCall count(String name, Expr condition) {
    Column output = new Column(name, Type.BIGINT);
    return new AggregateCall(
        output, "count_star", List.of(), false, condition, List.of(), Expr.NOWHERE);
  }

  private static Expr endsAfter(Expr high, Expr point) {
    return Exprs.or(Exprs.isNull(high), Exprs.compare(">", high, point));
  }

  private static WindowCall over(Frame frame, String name, Expr argument) {
    Column output = new Column(name, argument.type());
    return new WindowCall(AggregateCall.of(output, name, argument), frame, false);
  }

  /** A bound that takes an offset lies one row away. */
  private static Frame rowsBetween(Frame.Edge start, Frame.Edge end) {
    Expr one = Literal.of(Type.BIGINT, 1);
    return new Frame(
        Frame.Unit.ROWS,
        new Frame.Bound(start, start == Frame.Edge.UNBOUNDED_PRECEDING ? null : one),
        new Frame.Bound(end, one),
        Frame.Exclusion.NO_OTHERS);
  }
}
