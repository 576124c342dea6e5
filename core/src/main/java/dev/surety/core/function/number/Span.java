package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The floats between two ends. One that is part of a set holds finite floats of one sign, or zero,
 * or one special value.
 */
final class Span {
  private static final int MAX_MEMBERS = 8;

  final double low;
  final double high;

  Span(double low, double high) {
    this.low = low;
    this.high = high;
  }

  /** Spans that cover a set, NULL apart. */
  static List<Span> of(ValueSet set) {
    Set<Literal> members = set.members();
    List<Span> spans = new ArrayList<>();
    for (Range piece : Pieces.of(set, members != null && members.size() <= MAX_MEMBERS)) {
      spans.add(new Span(Grid.toDouble(piece.low()), Grid.toDouble(piece.high())));
    }
    if (set.mayBe(NEGATIVE_INFINITY)) {
      spans.add(point(Double.NEGATIVE_INFINITY));
    }
    if (set.mayBe(POSITIVE_INFINITY)) {
      spans.add(point(Double.POSITIVE_INFINITY));
    }
    if (set.mayBe(NAN)) {
      spans.add(point(Double.NaN));
    }
    return spans;
  }

  /** Spans that cover a set, none of which crosses 1 or -1. */
  static List<Span> cutAtOne(ValueSet set) {
    return Lists.flatMap(of(set), span -> span.cutAt(Math.copySign(1, span.low)));
  }

  static Span point(double value) {
    return new Span(value, value);
  }

  private List<Span> cutAt(double cut) {
    return low < cut && cut < high
        ? List.of(new Span(low, cut), new Span(cut, high))
        : List.of(this);
  }

  boolean isFinite() {
    return Double.isFinite(low);
  }

  boolean isNaN() {
    return Double.isNaN(low);
  }

  boolean isPoint() {
    return !(low < high);
  }

  Span hull(Span other) {
    return new Span(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** The part that lies within limits, which it overlaps. */
  Span within(Span limits) {
    return new Span(Math.max(low, limits.low), Math.min(high, limits.high));
  }

  Span abs() {
    return low < 0 ? new Span(-high, -low) : this;
  }
}
