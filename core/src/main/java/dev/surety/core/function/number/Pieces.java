package dev.surety.core.function.number;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Applies a function to sets of numbers piece by piece: member by member, or else sign by sign. */
final class Pieces {
  private Pieces() {}

  /** The image of a set's ordinary values under a function that is monotonic on each sign. */
  static ValueSet map(Type type, ValueSet set, UnaryOperator<BigDecimal> function) {
    return ValueSet.covering(type, Lists.map(of(set, true), piece -> piece.map(function)));
  }

  /** The union of what {@code image} gives for each pair of pieces. */
  static ValueSet combine(Type type, ValueSet left, ValueSet right, BinaryOperator<Range> image) {
    boolean byMember = size(left) * size(right) <= ValueSet.MAX_MEMBERS;
    List<Range> seconds = of(right, byMember);
    return ValueSet.covering(
        type,
        Lists.flatMap(
            of(left, byMember), first -> Lists.map(seconds, second -> image.apply(first, second))));
  }

  /** Ranges that cover a set's ordinary values. Each is negative, zero or positive throughout. */
  static List<Range> of(ValueSet set, boolean byMember) {
    Set<Literal> members = set.members();
    if (members != null && byMember) {
      return Lists.map(members, member -> Range.point(Objects.requireNonNull(member.number())));
    }
    List<Range> pieces = new ArrayList<>(3);
    Range range = set.range();
    if (range == null || !range.contains(BigDecimal.ZERO)) {
      return range == null ? pieces : List.of(range);
    }
    BigDecimal least = Grid.above(set.type(), BigDecimal.ZERO);
    if (range.low().signum() < 0) {
      pieces.add(new Range(range.low(), least.negate()));
    }
    if (set.mayBeZero()) {
      pieces.add(Range.point(BigDecimal.ZERO));
    }
    if (range.high().signum() > 0) {
      pieces.add(new Range(least, range.high()));
    }
    return pieces;
  }

  /** The range of a set that has ordinary values, as each set of exact operands does. */
  static Range range(ValueSet set) {
    return Objects.requireNonNull(set.range());
  }

  private static int size(ValueSet set) {
    Set<Literal> members = set.members();
    return members == null ? 3 : members.size();
  }
}
