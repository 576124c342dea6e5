package dev.surety.dsl;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.internal.dsl.FrameAccess;
import dev.surety.sql.bind.Relation;
import dev.surety.sql.bind.Syntaxes;
import java.util.List;
import java.util.function.Function;

/**
 * A query: rows that have named, typed columns. A transform's body is given one for each input.
 *
 * <pre>{@code
 * orders
 *     .filter(col("total").gt(50))
 *     .groupBy("region")
 *     .agg(sum("total").as("revenue"))
 *     .orderBy(col("revenue").desc())
 * }</pre>
 *
 * <p>Each method gives a new frame, and throws a {@link dev.surety.BadInputException} at once if a
 * column or a type is wrong. No data is read. A frame that a query uses twice is shared, as by
 * WITH.
 *
 * <p>After a join, a column can be named with its side, by {@link #col} or {@link
 * Functions#col(String, String)}, for as long as steps pass it on. In the result, a name that
 * repeats is numbered: {@code id}, {@code id_1}.
 */
public final class Frame {
  static {
    FrameAccess.install(new Bridge());
  }

  private final Relation relation;

  Frame(Relation relation) {
    this.relation = relation;
  }

  static Frame of(Function<Site, Relation> step) {
    return new Frame(Site.run(step));
  }

  Relation relation() {
    return relation;
  }

  /** The names of its columns, in order. */
  public List<String> columns() {
    return Lists.map(relation.columns(), Column::name);
  }

  /** The type of a column as DuckDB names it, such as {@code DECIMAL(9,2)}. */
  public String typeOf(String column) {
    return select(column).relation.columns().get(0).type().sql();
  }

  /** One of its columns, told apart from any of the same name on the other side of a join. */
  public Expression col(String name) {
    return Site.run(site -> Functions.column(relation.path(Arguments.name(name))));
  }

  /**
   * One of its columns, for use in a subquery of this frame, where it is the current row's value.
   */
  public Expression outer(String name) {
    Column column = select(name).relation.columns().get(0);
    return Site.run(
        site ->
            new Expression(
                site, Syntaxes.outer(relation.path(name), column.type()), column.name()));
  }

  /** The same rows under a name, as a self-join needs. Until then it has its input's. */
  public Frame as(String name) {
    return of(site -> relation.as(site, Arguments.name(name)));
  }

  /** The rows on which a condition is true. */
  public Frame filter(Expression condition) {
    return of(site -> relation.filter(site, condition.syntax()));
  }

  /** Just these columns. */
  public Frame select(String column, String... more) {
    return select(Arguments.columns(column, more));
  }

  /** Just these values. One that is no column and has no name is called by its text. */
  public Frame select(Expression value, Expression... more) {
    return select(Arguments.all(value, more));
  }

  /** Just these values, of which there is at least one. */
  public Frame select(List<Expression> values) {
    Arguments.some(values, "column");
    return of(site -> relation.select(site, Arguments.values(values), Expression.names(values)));
  }

  /**
   * All columns, and these values, each named by {@link Expression#as}. One replaces the column of
   * its name, or else is added at the end. All of them read the columns as they were before.
   */
  public Frame mutate(Expression value, Expression... more) {
    List<Expression> values = Arguments.all(value, more);
    for (Expression each : values) {
      if (!each.isNamed()) {
        throw Site.mistake("the new column " + each + " has no name", "name it with as(...)");
      }
    }
    return of(site -> relation.mutate(site, Arguments.values(values), Expression.names(values)));
  }

  /** All columns, with one renamed. */
  public Frame rename(String column, String name) {
    return rename(Functions.col(column), name);
  }

  /** All columns, with one renamed, which may be of one side of a join. */
  public Frame rename(Expression column, String name) {
    return of(site -> relation.rename(site, column.syntax(), Arguments.name(name)));
  }

  /** All columns but these. */
  public Frame drop(String column, String... more) {
    return drop(Arguments.columns(column, more));
  }

  /** All columns but these, which may be of one side of a join. */
  public Frame drop(Expression column, Expression... more) {
    return drop(Arguments.all(column, more));
  }

  private Frame drop(List<Expression> columns) {
    return of(site -> relation.drop(site, Arguments.values(columns)));
  }

  /** One of each set of equal rows. */
  public Frame distinct() {
    return of(relation::distinct);
  }

  /** Each pair of rows that meets a condition. */
  public Frame join(Frame other, Expression on) {
    return joinOn("INNER", false, other, on);
  }

  /**
   * As {@link #join(Frame, Expression)}, on equal values in the columns of these names, each of
   * which appears once.
   */
  public Frame join(Frame other, String column, String... more) {
    return joinUsing("INNER", false, other, Arguments.all(column, more));
  }

  /** As {@code join}, and each row of this frame that has no match, with NULLs. */
  public Frame leftJoin(Frame other, Expression on) {
    return joinOn("LEFT", false, other, on);
  }

  /**
   * As {@link #leftJoin(Frame, Expression)}, on equal values in the columns of these names, each of
   * which appears once.
   */
  public Frame leftJoin(Frame other, String column, String... more) {
    return joinUsing("LEFT", false, other, Arguments.all(column, more));
  }

  /** As {@code join}, and each row of the other frame that has no match, with NULLs. */
  public Frame rightJoin(Frame other, Expression on) {
    return joinOn("RIGHT", false, other, on);
  }

  /**
   * As {@link #rightJoin(Frame, Expression)}, on equal values in the columns of these names, each
   * of which appears once.
   */
  public Frame rightJoin(Frame other, String column, String... more) {
    return joinUsing("RIGHT", false, other, Arguments.all(column, more));
  }

  /** As {@code join}, and each row of either frame that has no match, with NULLs. */
  public Frame fullJoin(Frame other, Expression on) {
    return joinOn("FULL", false, other, on);
  }

  /**
   * As {@link #fullJoin(Frame, Expression)}, on equal values in the columns of these names, each of
   * which appears once.
   */
  public Frame fullJoin(Frame other, String column, String... more) {
    return joinUsing("FULL", false, other, Arguments.all(column, more));
  }

  /** The rows of this frame that have a match. */
  public Frame semiJoin(Frame other, Expression on) {
    return joinOn("SEMI", false, other, on);
  }

  /** As {@link #semiJoin(Frame, Expression)}, on equal values in the columns of these names. */
  public Frame semiJoin(Frame other, String column, String... more) {
    return joinUsing("SEMI", false, other, Arguments.all(column, more));
  }

  /** The rows of this frame that have no match. */
  public Frame antiJoin(Frame other, Expression on) {
    return joinOn("ANTI", false, other, on);
  }

  /** As {@link #antiJoin(Frame, Expression)}, on equal values in the columns of these names. */
  public Frame antiJoin(Frame other, String column, String... more) {
    return joinUsing("ANTI", false, other, Arguments.all(column, more));
  }

  /** Each pair of rows. */
  public Frame crossJoin(Frame other) {
    return joinUsing("INNER", false, other, List.of());
  }

  /**
   * Each row with its nearest match, by a condition of equalities and exactly one inequality. So
   * {@code time >= since} finds the latest row that is not later.
   */
  public Frame asOfJoin(Frame other, Expression on) {
    return joinOn("INNER", true, other, on);
  }

  /**
   * Each row with the latest match that is not later. The last name is the time, and the others are
   * equal.
   */
  public Frame asOfJoin(Frame other, String column, String... more) {
    return joinUsing("INNER", true, other, Arguments.all(column, more));
  }

  /** As {@link #asOfJoin(Frame, Expression)}, and each row that has no match, with NULLs. */
  public Frame leftAsOfJoin(Frame other, Expression on) {
    return joinOn("LEFT", true, other, on);
  }

  /** As {@link #asOfJoin(Frame, String, String...)}, and each row that has no match, with NULLs. */
  public Frame leftAsOfJoin(Frame other, String column, String... more) {
    return joinUsing("LEFT", true, other, Arguments.all(column, more));
  }

  private Frame joinOn(String type, boolean asOf, Frame other, Expression on) {
    return of(
        site -> relation.join(site, other.relation, type, asOf, List.of(on.syntax()), List.of()));
  }

  private Frame joinUsing(String type, boolean asOf, Frame other, List<String> names) {
    return of(site -> relation.join(site, other.relation, type, asOf, List.of(), names));
  }

  /** One group for each value of the keys. NULLs count as equal. */
  public GroupedFrame groupBy(Expression key, Expression... more) {
    return GroupedFrame.groupBy(this, Arguments.all(key, more));
  }

  /** As {@link #groupBy(Expression, Expression...)}, by the columns of these names. */
  public GroupedFrame groupBy(String column, String... more) {
    return GroupedFrame.groupBy(this, Arguments.columns(column, more));
  }

  /** Groups by all keys, then by all but the last, and so on down to a grand total. */
  public GroupedFrame rollup(Expression key, Expression... more) {
    return GroupedFrame.rollup(this, Arguments.all(key, more));
  }

  /** As {@link #rollup(Expression, Expression...)}, by the columns of these names. */
  public GroupedFrame rollup(String column, String... more) {
    return GroupedFrame.rollup(this, Arguments.columns(column, more));
  }

  /** Groups by each subset of the keys, of which there are at most 12. */
  public GroupedFrame cube(Expression key, Expression... more) {
    return GroupedFrame.cube(this, Arguments.all(key, more));
  }

  /** As {@link #cube(Expression, Expression...)}, by the columns of these names. */
  public GroupedFrame cube(String column, String... more) {
    return GroupedFrame.cube(this, Arguments.columns(column, more));
  }

  /** Exactly one row of aggregates over all rows, even if there are none. */
  public Frame agg(Expression value, Expression... more) {
    return GroupedFrame.groupBy(this, List.of()).agg(value, more);
  }

  /** The rows of both frames. Columns are matched by place, and named as in this one. */
  public Frame unionAll(Frame other) {
    return of(site -> relation.combine(site, other.relation, "UNION", true));
  }

  /** The distinct rows of {@link #unionAll}. */
  public Frame union(Frame other) {
    return of(site -> relation.combine(site, other.relation, "UNION", false));
  }

  /** The rows of both frames. Columns are matched by name, and a missing one is NULL. */
  public Frame unionAllByName(Frame other) {
    return of(site -> relation.combine(site, other.relation, "UNION_BY_NAME", true));
  }

  /** The distinct rows that are in both frames. */
  public Frame intersect(Frame other) {
    return of(site -> relation.combine(site, other.relation, "INTERSECT", false));
  }

  /** Each row as often as the frame that has fewer of it. */
  public Frame intersectAll(Frame other) {
    return of(site -> relation.combine(site, other.relation, "INTERSECT", true));
  }

  /** The distinct rows that are not in the other frame. */
  public Frame except(Frame other) {
    return of(site -> relation.combine(site, other.relation, "EXCEPT", false));
  }

  /** Each row as often as this frame has more of it than the other. */
  public Frame exceptAll(Frame other) {
    return of(site -> relation.combine(site, other.relation, "EXCEPT", true));
  }

  /**
   * The rows in an order. It lasts through limits and through steps that only compute columns from
   * each row. After any other step, such as a filter, the rows have no order.
   */
  public Frame orderBy(SortKey key, SortKey... more) {
    return of(site -> relation.orderBy(site, Arguments.order(Arguments.all(key, more))));
  }

  /** The rows in the ascending order of these columns. */
  public Frame orderBy(String column, String... more) {
    return of(site -> relation.orderBy(site, Arguments.order(Arguments.columns(column, more))));
  }

  /**
   * The first {@code count} rows; any {@code count} if they were never ordered.
   *
   * @throws dev.surety.BadInputException if they were ordered, and a later step lost that order
   */
  public Frame limit(long count) {
    return of(site -> relation.cut(site, 0, Arguments.count(count)));
  }

  /** All rows but those that {@link #limit} would give. */
  public Frame offset(long count) {
    return of(site -> relation.cut(site, Arguments.count(count), null));
  }

  /** What a function makes of this frame, so that a step of your own reads as a method. */
  public Frame pipe(Function<Frame, Frame> step) {
    return step.apply(this);
  }

  /** Its name, and its columns with their types. */
  @Override
  public String toString() {
    List<String> columns = Lists.map(relation.columns(), each -> each.name() + " " + each.type());
    return relation.name() + "(" + String.join(", ", columns) + ")";
  }
}
