package dev.surety.core.prove;

import dev.surety.core.plan.Lists;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Seed;
import dev.surety.core.result.Counterexample;
import dev.surety.core.result.Verdict;
import dev.surety.core.witness.Obligation;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import javax.annotation.Nullable;

/** A verdict, reached by taking turns at proof and refutation, cheapest first. */
final class Decision {
  static final Decision UNKNOWN = new Decision(Verdict.UNKNOWN, null);

  final Verdict verdict;
  @Nullable final Counterexample counterexample;

  private Decision(Verdict verdict, @Nullable Counterexample counterexample) {
    this.verdict = verdict;
    this.counterexample = counterexample;
  }

  static Decision withoutSearch(Claim claim, Obligation.Stage last) {
    return new Decision(claim.isProved(last) ? Verdict.PROVED : Verdict.UNKNOWN, null);
  }

  static Decision of(Claim claim, BiFunction<List<Seed>, Effort, Optional<Counterexample>> refute) {
    Set<Seed> tried = new HashSet<>();
    for (Obligation.Stage stage :
        EnumSet.range(Obligation.Stage.DIRECT, Obligation.Stage.NONLINEAR)) {
      if (claim.isProved(stage)) {
        return new Decision(Verdict.PROVED, null);
      }
      List<Seed> fresh = Lists.filter(claim.seeds(), tried::add);
      Optional<Counterexample> found = Optional.empty();
      if (stage == Obligation.Stage.DIRECT) {
        found = refute.apply(claim.seeds(), Effort.QUICK);
      } else if (stage == Obligation.Stage.NONLINEAR) {
        found = refute.apply(claim.seeds(), Effort.FULL);
      } else if (!fresh.isEmpty()) {
        found = refute.apply(fresh, Effort.SEEDS);
      }
      if (found.isPresent()) {
        return new Decision(Verdict.REFUTED, found.get());
      }
    }
    return UNKNOWN;
  }
}
