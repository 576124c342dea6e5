package dev.surety.core.function.time;

import dev.surety.core.function.Determinism;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.ValueSet;

/** The functions that read the clock. It stands still during a run, in the years 1 to 9999. */
final class Clock {
  private Clock() {}

  /** The instant, the local time or the local date, by its type. */
  static Rule now(Type type) {
    ValueSet times = ValueSet.anyInput(type).withNull(false);
    return Entry.strict()
        .varying(Determinism.PER_RUN)
        .giving(times)
        .valued(
            site -> {
              Formula formula = site.formula();
              Term now = formula.apply("now_" + type.kind(), TermSort.INT);
              Term instant = formula.apply("now_" + Type.Kind.TIMESTAMPTZ, TermSort.INT);
              formula.axiom(Estimate.of(Operands.range(times)).holds(now));
              formula.axiom(
                  Estimate.exactly(instant).widen(2 * Times.DAY).holds(Times.micros(type, now)));
              return now;
            });
  }
}
