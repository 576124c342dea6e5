package dev.surety.core.function.number;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** The operators on the bits of integers, shifts apart. */
final class Bitwise implements Rule {
  /** What is done to each pair of bits. */
  enum Kind {
    AND,
    OR,
    XOR,
    NOT
  }

  private final Type type;
  private final Kind kind;

  Bitwise(Call call, Kind kind) {
    this.type = call.type();
    this.kind = kind;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    if (kind == Kind.NOT) {
      return Pieces.map(type, operands.get(0), value -> allOnes().subtract(value));
    }
    return Pieces.combine(type, operands.get(0), operands.get(1), this::image);
  }

  @Override
  public Symbolic encode(Site site) {
    if (kind == Kind.NOT) {
      return site.result(Term.integer(allOnes()).minus(site.value(0)));
    }
    BigDecimal mask = site.value(1).constant();
    if (kind == Kind.AND && mask != null && mask.signum() > 0) {
      BigDecimal lowest = new BigDecimal(BigInteger.TWO.pow(mask.toBigInteger().getLowestSetBit()));
      BigDecimal beyond = mask.add(lowest);
      if (beyond.toBigInteger().bitCount() == 1) {
        // The mask is one run of ones.
        Term value = site.value(0);
        return site.result(roundedDown(value, lowest).minus(roundedDown(value, beyond)));
      }
    }
    Term left = site.value(0);
    Term right = site.value(1);
    Term both = site.formula().apply("bit_and", TermSort.INT, left, right);
    for (Term operand : List.of(left, right)) {
      site.formula().axiom(operand.ge(0).implies(both.between(Term.of(0), operand)));
    }
    Term either = left.plus(right).minus(both);
    return site.bounded(
        site.result(kind == Kind.AND ? both : kind == Kind.OR ? either : either.minus(both)));
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return kind == Kind.XOR || kind == Kind.NOT;
  }

  private static Term roundedDown(Term value, BigDecimal step) {
    return value.floorDiv(step).times(Term.integer(step));
  }

  private BigDecimal allOnes() {
    return type.min().add(type.max());
  }

  private Range image(Range left, Range right) {
    BigInteger first = left.high().toBigInteger();
    BigInteger second = right.high().toBigInteger();
    if (left.isPoint() && right.isPoint()) {
      return Range.point(
          new BigDecimal(
              kind == Kind.AND
                  ? first.and(second)
                  : kind == Kind.OR ? first.or(second) : first.xor(second)));
    }
    if (kind == Kind.AND && (first.signum() >= 0 || second.signum() >= 0)) {
      BigInteger most =
          first.signum() < 0 || second.signum() < 0 ? first.max(second) : first.min(second);
      return new Range(BigDecimal.ZERO, new BigDecimal(most));
    }
    BigDecimal size =
        new BigDecimal(BigInteger.TWO.pow(left.hull(right).magnitude().toBigInteger().bitLength()));
    boolean negative =
        kind == Kind.XOR
            ? first.signum() < 0 != second.signum() < 0
            : first.min(second).signum() < 0;
    if (negative) {
      return new Range(size.negate(), BigDecimal.ONE.negate());
    }
    return new Range(
        kind == Kind.OR ? left.low().max(right.low()) : BigDecimal.ZERO,
        size.subtract(BigDecimal.ONE));
  }
}
