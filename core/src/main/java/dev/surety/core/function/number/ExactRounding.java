package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import javax.annotation.Nullable;

/**
 * {@code round}, {@code trunc}, {@code floor} and {@code ceil} of an integer or DECIMAL, to a
 * constant number of places.
 *
 * <p>Rounding to tens or more may leave the type's range, which DuckDB does not check. A DECIMAL
 * then has too many digits, a fault; an integer wraps around, to a value that is left unknown.
 */
final class ExactRounding implements Rule {
  /** Beyond this DuckDB gives zero for some integer types, though they have the digits. */
  private static final int MAX_DROPPED = 18;

  private final Call call;
  private final Type from;
  private final int places;
  private final RoundingMode mode;
  private final Rescaling rescaling;

  private ExactRounding(Call call, int places, RoundingMode mode) {
    this.call = call;
    this.from = call.operand(0).type();
    this.places = places;
    this.mode = mode;
    this.rescaling = new Rescaling(from, call.type(), places, mode);
  }

  /** The rule, or null if the number of places is not a literal. */
  @Nullable
  static Rule of(Call call, RoundingMode mode) {
    Expr given = call.operands().size() == 1 ? Literal.of(Type.INTEGER, 0) : call.operand(1);
    BigDecimal places = given instanceof Literal ? ((Literal) given).number() : null;
    Type from = call.operand(0).type();
    if (places == null) {
      return null;
    }
    boolean dropsAll = places.signum() < 0 && places.intValue() <= from.scale() - from.precision();
    if (from.is(Type.Kind.DECIMAL) && dropsAll) {
      return new Zero(call.type());
    }
    return from.is(Type.Kind.INTEGER) && places.intValue() < -MAX_DROPPED
        ? new Opaque(operands -> ValueSet.any(from))
        : new ExactRounding(call, places.intValue(), mode);
  }

  @Override
  public List<Fault> faults() {
    return from.is(Type.Kind.DECIMAL)
        ? rescaling.domain().faults(FaultKind.OVERFLOW, true, call)
        : List.of();
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet operand = operands.get(0);
    return mayWrap(operand) ? ValueSet.any(from) : rescaling.image(operand);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet operand = operands.get(0);
    return mayWrap(operand)
        ? operands
        : Lists.concat(
            List.of(rescaling.preimage(result, operand)), operands.subList(1, operands.size()));
  }

  @Override
  public Symbolic encode(Site site) {
    Term rounded = rescaling.encode(site);
    Range reliable = reliable();
    if (reliable == null || reliable.equals(Range.of(from))) {
      return reliable == null ? site.opaque() : site.result(rounded);
    }
    return site.result(
        TypeTerms.isWithin(from, site.value(0), reliable).ite(rounded, site.opaque().value()));
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return operand == 0 && rescaling.isInjective(operands.get(0));
  }

  private boolean mayWrap(ValueSet operand) {
    Range reliable = reliable();
    return reliable == null || !reliable.contains(Pieces.range(operand));
  }

  /** The operands on which nothing wraps around, or null if there are none. */
  @Nullable
  private Range reliable() {
    if (from.is(Type.Kind.DECIMAL) || places >= 0 || mode != RoundingMode.HALF_UP) {
      return Range.of(from);
    }
    BigDecimal half = Digits.powerOfTen(-places).divide(BigDecimal.valueOf(2));
    return Range.between(from.min().add(half), from.max().subtract(half));
  }

  /** With all of a DECIMAL's digits dropped, DuckDB gives zero without looking, even for NULL. */
  private static final class Zero implements Rule {
    private final Type type;

    Zero(Type type) {
      this.type = type;
    }

    @Override
    public Nulls nulls() {
      return Nulls.CUSTOM;
    }

    @Override
    public ValueSet transfer(List<ValueSet> operands) {
      // It does give NULL for an operand that it folds to a constant NULL.
      return ValueSet.of(Literal.of(type, 0)).withNull(operands.get(0).mayBeNull());
    }
  }
}
