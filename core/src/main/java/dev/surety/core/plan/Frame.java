package dev.surety.core.plan;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** The rows of its partition that a window function sees. */
public final class Frame {
  private final Unit unit;
  private final Bound start;
  private final Bound end;
  private final Exclusion exclusion;

  public Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
    this.unit = unit;
    this.start = start;
    this.end = end;
    this.exclusion = exclusion;
  }

  public Unit unit() {
    return unit;
  }

  public Bound start() {
    return start;
  }

  public Bound end() {
    return end;
  }

  public Exclusion exclusion() {
    return exclusion;
  }

  /** What an offset counts. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** The EXCLUDE clause. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /** Where a bound lies. */
  public enum Edge {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  /** The frame of a window that names none. */
  public static Frame standard() {
    return new Frame(
        Unit.RANGE,
        new Bound(Edge.UNBOUNDED_PRECEDING, null),
        new Bound(Edge.CURRENT_ROW, null),
        Exclusion.NO_OTHERS);
  }

  public List<Expr> expressions() {
    return Stream.of(start.offset, end.offset)
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  public Frame map(UnaryOperator<Expr> rewrite) {
    return new Frame(unit, start.map(rewrite), end.map(rewrite), exclusion);
  }

  /** One end of a frame. */
  public static final class Bound {
    private final Edge edge;
    @Nullable private final Expr offset;

    public Bound(Edge edge, @Nullable Expr offset) {
      this.edge = edge;
      this.offset = offset;
    }

    public Edge edge() {
      return edge;
    }

    /**
     * The distance of a PRECEDING or FOLLOWING bound: a BIGINT, or under RANGE as it is written.
     */
    @Nullable
    public Expr offset() {
      return offset;
    }

    Bound map(UnaryOperator<Expr> rewrite) {
      return offset == null ? this : new Bound(edge, rewrite.apply(offset));
    }
  }
}
