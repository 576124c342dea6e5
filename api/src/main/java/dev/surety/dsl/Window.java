package dev.surety.dsl;

import dev.surety.core.plan.Frame.Edge;
import dev.surety.core.plan.Frame.Unit;
import dev.surety.sql.bind.WindowSyntax;
import javax.annotation.Nullable;

/**
 * The rows that a function sees from each row.
 *
 * <pre>{@code
 * sum("total").over(partitionBy("region").orderBy("day").rows(preceding(6), currentRow()))
 * }</pre>
 *
 * <p>As in SQL, the frame is by default the whole partition, or with an order, the rows up to the
 * current one and its ties.
 */
public final class Window {
  private final WindowSyntax syntax;

  /** One end of a frame. */
  public static final class Bound {
    private final WindowSyntax.Bound syntax;

    private Bound(Edge edge, @Nullable Expression distance) {
      this.syntax = new WindowSyntax.Bound(edge, distance == null ? null : distance.syntax());
    }
  }

  private Window(WindowSyntax syntax) {
    this.syntax = syntax;
  }

  /** All rows, as one partition. */
  public static Window allRows() {
    return new Window(WindowSyntax.ALL);
  }

  /** The rows that agree with the current one in these columns. */
  public static Window partitionBy(String column, String... more) {
    return new Window(
        WindowSyntax.ALL.partitionBy(Arguments.values(Arguments.columns(column, more))));
  }

  /** The rows that agree with the current one in these values. */
  public static Window partitionBy(Expression key, Expression... more) {
    return new Window(WindowSyntax.ALL.partitionBy(Arguments.values(Arguments.all(key, more))));
  }

  /** With each partition in the ascending order of these columns. */
  public Window orderBy(String column, String... more) {
    return new Window(syntax.orderBy(Arguments.order(Arguments.columns(column, more))));
  }

  /** With each partition in an order. */
  public Window orderBy(SortKey key, SortKey... more) {
    return new Window(syntax.orderBy(Arguments.order(Arguments.all(key, more))));
  }

  /** With a frame whose distances count rows. */
  public Window rows(Bound start, Bound end) {
    return between(Unit.ROWS, start, end);
  }

  /** With a frame whose distances are differences in the one value that it is ordered by. */
  public Window range(Bound start, Bound end) {
    return between(Unit.RANGE, start, end);
  }

  /** With a frame whose distances count groups of tied rows. */
  public Window groups(Bound start, Bound end) {
    return between(Unit.GROUPS, start, end);
  }

  private Window between(Unit unit, Bound start, Bound end) {
    return Site.run(site -> new Window(syntax.between(unit, start.syntax, end.syntax)));
  }

  /** The first row of the partition. */
  public static Bound unboundedPreceding() {
    return new Bound(Edge.UNBOUNDED_PRECEDING, null);
  }

  /** Some way before the current row: a number, or in a range of times a Period or a Duration. */
  public static Bound preceding(Object distance) {
    return new Bound(Edge.PRECEDING, Functions.lit(distance));
  }

  /** The current row, and its ties unless the frame counts rows. */
  public static Bound currentRow() {
    return new Bound(Edge.CURRENT_ROW, null);
  }

  /** Some way after the current row, as for {@link #preceding}. */
  public static Bound following(Object distance) {
    return new Bound(Edge.FOLLOWING, Functions.lit(distance));
  }

  /** The last row of the partition. */
  public static Bound unboundedFollowing() {
    return new Bound(Edge.UNBOUNDED_FOLLOWING, null);
  }

  WindowSyntax syntax() {
    return syntax;
  }
}
