package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.RoundingMode;
import java.util.List;

/** CAST and TRY_CAST among BOOLEAN and the numeric types. */
final class NumberCast implements Rule {
  private final Cast cast;
  private final Conversion conversion;

  NumberCast(Cast cast) {
    this.cast = cast;
    this.conversion = conversion(cast.operand().type(), cast.type());
  }

  private static Conversion conversion(Type from, Type to) {
    if (to.is(Type.Kind.BOOLEAN)) {
      return new ToBoolean(from);
    }
    if (from.is(Type.Kind.BOOLEAN)) {
      return new FromBoolean(to);
    }
    if (from.isFloating()) {
      return to.isFloating() ? new FloatToFloat(from, to) : new FloatToExact(from, to);
    }
    return to.isFloating()
        ? new ExactToFloat(from, to)
        : new Rescaling(from, to, to.scale(), RoundingMode.HALF_UP);
  }

  @Override
  public Nulls nulls() {
    return cast.orNull() ? Nulls.STRICT_OR_MORE : Nulls.STRICT;
  }

  @Override
  public List<Fault> faults() {
    return cast.orNull()
        ? List.of()
        : conversion.domain().faults(FaultKind.FAILED_CAST, conversion.failsSilently(), cast);
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet allowed = conversion.domain().allowed();
    ValueSet operand = operands.get(0);
    if (allowed.containsAll(operand)) {
      return conversion.image(operand);
    }
    return isUnreliable()
        ? ValueSet.any(cast.type())
        : conversion.image(operand.intersect(allowed)).withNull(true);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return isUnreliable()
        ? operands
        : List.of(
            conversion.preimage(result, operands.get(0).intersect(conversion.domain().allowed())));
  }

  @Override
  public Symbolic encode(Site site) {
    Term value = conversion.encode(site);
    if (!cast.orNull()) {
      return site.result(value);
    }
    Term fails = conversion.domain().excludes(site.value(0));
    return isUnreliable()
        ? site.opaque().when(fails, site.result(value))
        : site.result(fails, value);
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    ValueSet allowed = conversion.domain().allowed();
    ValueSet values = operands.get(0).withNull(false);
    return (!cast.orNull() || allowed.containsAll(values))
        && conversion.isInjective(values.intersect(allowed));
  }

  /** Whether it is a TRY_CAST that may give a value, not NULL, outside the domain. */
  private boolean isUnreliable() {
    return cast.orNull() && conversion.failsSilently();
  }
}
