package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;

/**
 * {@code <<} and {@code >>} of integers. A left shift raises on a negative operand and on losing a
 * bit. A right shift by a negative count, or by the type's width or more, gives zero.
 */
final class Shift implements Rule {
  private final Call call;
  private final Type type;
  private final boolean left;
  private final Range counts;

  Shift(Call call, boolean left) {
    this.call = call;
    this.type = call.type();
    this.left = left;
    this.counts = Range.of(0, type.max().subtract(type.min()).toBigInteger().bitLength() - 1L);
  }

  @Override
  public List<Fault> faults() {
    return left
        ? List.of(Opaque.fault(call, FaultKind.OVERFLOW, false, this::mayOverflow, this::overflows))
        : List.of();
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet shifted =
        Pieces.combine(
            type,
            operands.get(0),
            operands.get(1).within(counts),
            (values, by) ->
                values
                    .map(value -> shift(value, by.low()))
                    .hull(values.map(value -> shift(value, by.high()))));
    ValueSet all =
        counts.contains(Pieces.range(operands.get(1)))
            ? shifted
            : shifted.union(ValueSet.of(Literal.of(type, 0)));
    return left ? all.within(new Range(BigDecimal.ZERO, type.max())) : all;
  }

  @Override
  public Symbolic encode(Site site) {
    BigDecimal count = site.value(1).constant();
    if (count == null || !counts.contains(count)) {
      return site.opaque();
    }
    BigDecimal power = BigDecimal.valueOf(2).pow(count.intValue());
    return site.result(
        left ? site.value(0).times(Term.integer(power)) : site.value(0).floorDiv(power));
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return left && operand == 0;
  }

  private BigDecimal shift(BigDecimal value, BigDecimal count) {
    return new BigDecimal(
        value.toBigInteger().shiftLeft(left ? count.intValue() : -count.intValue()));
  }

  private boolean mayOverflow(List<ValueSet> operands) {
    Range values = Pieces.range(operands.get(0));
    Range by = Pieces.range(operands.get(1));
    return values.low().signum() < 0
        || by.low().signum() < 0
        || shift(values.high(), by.high().min(counts.high().add(BigDecimal.ONE)))
                .compareTo(type.max())
            > 0;
  }

  private Expr overflows() {
    Expr value = call.operand(0);
    Expr count = call.operand(1);
    Expr most = Conditions.apply(">>", Literal.of(type, type.max()), count);
    return Conditions.all(
        Conditions.any(
            Conditions.compare(value, "<", 0),
            Conditions.compare(count, "<", 0),
            Exprs.compare(">", value, most)),
        Exprs.isNotNull(value),
        Exprs.isNotNull(count));
  }
}
