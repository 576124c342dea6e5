package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.ValueSet;

/** A number as a BOOLEAN: TRUE unless it is zero. */
final class ToBoolean implements Conversion {
  private final Type from;

  ToBoolean(Type from) {
    this.from = from;
  }

  @Override
  public Domain domain() {
    return Domain.whole(from);
  }

  @Override
  public ValueSet image(ValueSet operand) {
    return ValueSet.booleans(operand.mayBeZero(), !operand.withoutZero().isEmpty());
  }

  @Override
  public ValueSet preimage(ValueSet result, ValueSet operand) {
    if (!result.mayBeTrue()) {
      return ValueSet.of(Literal.of(from, 0));
    }
    return result.mayBeFalse() ? operand : operand.withoutZero();
  }

  @Override
  public Term encode(Site site) {
    return site.value(0).eq(0).not();
  }

  @Override
  public boolean isInjective(ValueSet operand) {
    return operand.withoutZero().single() != null;
  }
}
