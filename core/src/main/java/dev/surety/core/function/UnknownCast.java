package dev.surety.core.function;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Cast;
import java.util.List;
import java.util.Optional;

/** A cast with no entry: it may fail on any value, and may give NULL, as JSON's null does. */
final class UnknownCast implements Rule {
  private final Cast cast;

  UnknownCast(Cast cast) {
    this.cast = cast;
  }

  @Override
  public Nulls nulls() {
    return Nulls.STRICT_OR_MORE;
  }

  @Override
  public List<Fault> faults() {
    if (cast.orNull()) {
      return List.of();
    }
    return List.of(
        new Fault(
            FaultKind.FAILED_CAST,
            false,
            operands -> true,
            site -> site.opaqueCondition("fails"),
            Optional::empty));
  }
}
