package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** An integer or DECIMAL, rounded to some places after the point, in another such type. */
final class Rescaling implements Conversion {
  private final Type from;
  private final Type to;
  private final int places;
  private final RoundingMode mode;

  /** The mode is FLOOR, CEILING, DOWN or HALF_UP. Only the last may leave the type's range. */
  Rescaling(Type from, Type to, int places, RoundingMode mode) {
    this.from = from;
    this.to = to;
    this.places = Math.min(places, from.scale());
    this.mode = mode;
  }

  @Override
  public Domain domain() {
    return mode == RoundingMode.HALF_UP
        ? new Domain(from, operandsOf(Range.of(to)))
        : Domain.whole(from);
  }

  @Override
  public ValueSet image(ValueSet operand) {
    return Pieces.map(to, operand, this::round);
  }

  @Override
  public ValueSet preimage(ValueSet result, ValueSet operand) {
    ValueSet narrowed = operand.within(operandsOf(Pieces.range(result)));
    if (result.members() != null && places == from.scale()) {
      narrowed = narrowed.intersect(Pieces.map(from, result, value -> value));
    }
    return result.mayBeZero() ? narrowed : narrowed.withoutZero();
  }

  @Override
  public Term encode(Site site) {
    Term kept = Digits.divide(site.value(0), Digits.powerOfTen(from.scale() - places), mode);
    return Digits.shift(kept, to.scale() - places);
  }

  @Override
  public boolean isInjective(ValueSet operand) {
    return places == from.scale();
  }

  private BigDecimal round(BigDecimal value) {
    return value.setScale(places, mode);
  }

  /** The least range that holds each operand whose result is in the given one, if any is. */
  private Range operandsOf(Range results) {
    BigDecimal low = results.low().setScale(places, RoundingMode.CEILING);
    BigDecimal high = results.high().setScale(places, RoundingMode.FLOOR);
    return places == from.scale() ? results : Range.spanning(farthest(low, -1), farthest(high, 1));
  }

  /** The operand that rounds to a result and lies farthest from it, upwards or downwards. */
  private BigDecimal farthest(BigDecimal result, int direction) {
    BigDecimal step = Digits.powerOfTen(-places).multiply(BigDecimal.valueOf(direction));
    BigDecimal tick = Digits.powerOfTen(-from.scale()).multiply(BigDecimal.valueOf(direction));
    BigDecimal half = step.divide(BigDecimal.valueOf(2));
    for (BigDecimal offset : List.of(step.subtract(tick), half, half.subtract(tick))) {
      if (round(result.add(offset)).compareTo(result) == 0) {
        return result.add(offset);
      }
    }
    return result;
  }
}
