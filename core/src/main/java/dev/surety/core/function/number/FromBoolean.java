package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;

/** A BOOLEAN as a number: 0 or 1. In a DECIMAL with no room for 1, DuckDB sets the last digit. */
final class FromBoolean implements Conversion {
  private final Literal zero;
  private final Literal one;

  FromBoolean(Type to) {
    boolean holdsOne = to.max().compareTo(BigDecimal.ONE) >= 0;
    this.zero = Literal.of(to, 0);
    this.one = Literal.of(to, holdsOne ? BigDecimal.ONE : Grid.above(to, BigDecimal.ZERO));
  }

  @Override
  public Domain domain() {
    return Domain.whole(Type.BOOLEAN);
  }

  @Override
  public ValueSet image(ValueSet operand) {
    return ValueSet.of(
        one.type(),
        Lists.filter(
            List.of(zero, one),
            value -> value.equals(one) ? operand.mayBeTrue() : operand.mayBeFalse()));
  }

  @Override
  public ValueSet preimage(ValueSet result, ValueSet operand) {
    return ValueSet.booleans(result.contains(zero), result.contains(one));
  }

  @Override
  public Term encode(Site site) {
    Formula formula = site.formula();
    return site.value(0)
        .ite(TypeTerms.constant(formula, one).value(), TypeTerms.constant(formula, zero).value());
  }

  @Override
  public boolean isInjective(ValueSet operand) {
    return true;
  }
}
