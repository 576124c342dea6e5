package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** CAST and TRY_CAST among BOOLEAN and the numeric types. */
final class NumberCast implements Rule {
  /** Domains take some work to find, and a project uses few. */
  private static final Map<List<Type>, Domain> DOMAINS = new ConcurrentHashMap<>();

  private final Cast cast;
  private final Conversion conversion;
  private final Domain domain;

  NumberCast(Cast cast) {
    Type from = cast.operand().type();
    this.cast = cast;
    this.conversion = conversion(from, cast.type());
    this.domain = DOMAINS.computeIfAbsent(List.of(from, cast.type()), types -> conversion.domain());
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
    Domain accepted = conversion.accepted();
    if (!cast.orNull()) {
      return domain.faults(FaultKind.FAILED_CAST, accepted != null, cast);
    }
    if (accepted == null) {
      return List.of();
    }
    // Where DuckDB sees no failure, TRY_CAST gives no NULL, but a value that the reference refuses.
    return List.of(
        new Fault(
            FaultKind.OVERFLOW,
            true,
            operands ->
                !domain.allowed().containsAll(operands.get(0).intersect(accepted.allowed())),
            site -> domain.excludes(site.value(0)).and(accepted.excludes(site.value(0)).not()),
            () ->
                Optional.of(
                    Exprs.and(
                        domain.excludes(cast.operand()),
                        Exprs.not(accepted.excludes(cast.operand()))))));
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet operand = operands.get(0);
    return domain.allowed().containsAll(operand)
        ? conversion.image(operand)
        : conversion.image(operand.intersect(domain.allowed())).withNull(true);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return List.of(conversion.preimage(result, operands.get(0).intersect(domain.allowed())));
  }

  @Override
  public Symbolic encode(Site site) {
    return site.result(
        cast.orNull() ? domain.excludes(site.value(0)) : Term.FALSE, conversion.encode(site));
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    ValueSet values = operands.get(0).withNull(false);
    return (!cast.orNull() || domain.allowed().containsAll(values))
        && conversion.isInjective(values.intersect(domain.allowed()));
  }
}
