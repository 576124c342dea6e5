package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import java.util.List;
import javax.annotation.Nullable;

/** The inside of an OVER that a program builds. Immutable. */
public final class WindowSyntax {
  /** One partition, no order, and SQL's default frame. */
  public static final WindowSyntax ALL =
      new WindowSyntax(
          List.of(),
          List.of(),
          Frame.Unit.RANGE,
          new Bound(Frame.Edge.UNBOUNDED_PRECEDING, null),
          new Bound(Frame.Edge.CURRENT_ROW, null));

  private final List<Syntax> partition;
  private final List<OrderSyntax> order;
  private final Frame.Unit unit;
  private final Bound start;
  private final Bound end;

  /** One end of a frame. Only PRECEDING and FOLLOWING have a distance. */
  public static final class Bound {
    private final Frame.Edge edge;
    @Nullable private final Syntax distance;

    public Bound(Frame.Edge edge, @Nullable Syntax distance) {
      this.edge = edge;
      this.distance = distance;
    }

    private void addTo(Parts parts, String side, Frame.Unit unit) {
      if (distance != null) {
        parts.one(side + "_expr", distance).text(" ");
      }
      parts.text(edge.name().replace('_', ' '));
      boolean unbounded = edge.name().startsWith("UNBOUNDED");
      parts.field(side, (distance == null ? "" : "EXPR_") + edge + (unbounded ? "" : "_" + unit));
    }
  }

  private WindowSyntax(
      List<Syntax> partition, List<OrderSyntax> order, Frame.Unit unit, Bound start, Bound end) {
    this.partition = partition;
    this.order = order;
    this.unit = unit;
    this.start = start;
    this.end = end;
  }

  public WindowSyntax partitionBy(List<Syntax> keys) {
    return new WindowSyntax(keys, order, unit, start, end);
  }

  public WindowSyntax orderBy(List<OrderSyntax> keys) {
    return new WindowSyntax(partition, keys, unit, start, end);
  }

  /** With a frame. Ends that the parser would refuse are refused here. */
  public WindowSyntax between(Frame.Unit by, Bound first, Bound last) {
    if (first.edge == Frame.Edge.UNBOUNDED_FOLLOWING
        || last.edge == Frame.Edge.UNBOUNDED_PRECEDING
        || first.edge.compareTo(last.edge) > 0) {
      throw Errors.of(
          Errors.INVALID,
          ("a frame cannot go from " + first.edge + " to " + last.edge).replace('_', ' '),
          Expr.NOWHERE);
    }
    return new WindowSyntax(partition, order, by, first, last);
  }

  void addTo(Parts parts) {
    parts.text(" OVER (").many("PARTITION BY ", "partitions", partition);
    parts.orders(partition.isEmpty() ? "ORDER BY " : " ORDER BY ", "orders", order);
    parts.text((partition.isEmpty() && order.isEmpty() ? "" : " ") + unit + " BETWEEN ");
    start.addTo(parts, "start", unit);
    end.addTo(parts.text(" AND "), "end", unit);
    parts.text(")").field("exclude_clause", "NO_OTHER");
  }
}
