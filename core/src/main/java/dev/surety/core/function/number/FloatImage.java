package dev.surety.core.function.number;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;

/** Gathers the results of a function of floats, and notes those on which the reference raises. */
final class FloatImage {
  private final Type type;
  private final List<Literal> points = new ArrayList<>();
  private boolean onlyPoints = true;
  private double low = Double.POSITIVE_INFINITY;
  private double high = Double.NEGATIVE_INFINITY;
  private boolean zero;
  private boolean overflows;

  FloatImage(Type type) {
    this.type = type;
  }

  /**
   * Adds all that lies between the results at the ends of some spans. An infinity among those of
   * finite spans is an overflow, and so is a NaN among those of numbers.
   */
  void add(List<Span> operands, double... results) {
    boolean finite = operands.stream().allMatch(Span::isFinite);
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (double result : results) {
      least = Math.min(least, result);
      most = Math.max(most, result);
    }
    if (Double.isNaN(least) && operands.stream().noneMatch(Span::isNaN)) {
      overflows = true;
    } else if (!finite && !(least < most)) {
      points.add(new Literal(type, least));
    } else {
      double limit = Grid.toDouble(type.max());
      overflows |= least < -limit || most > limit;
      addFinite(Math.max(least, -limit), Math.min(most, limit));
    }
  }

  private void addFinite(double least, double most) {
    if (least == most) {
      points.add(new Literal(type, least));
    } else if (least < most) {
      onlyPoints = false;
      low = Math.min(low, least);
      high = Math.max(high, most);
      zero |= least <= 0 && most >= 0;
    }
  }

  /** Whether some operands may make a new infinity or a new NaN. */
  boolean overflows() {
    return overflows;
  }

  /** The results that do not raise. */
  ValueSet values() {
    ValueSet listed = ValueSet.of(type, points);
    if (onlyPoints) {
      return listed;
    }
    ValueSet rest = ValueSet.of(type, new Range(Grid.exactly(low), Grid.exactly(high)));
    return listed.union(zero ? rest : rest.withoutZero());
  }
}
