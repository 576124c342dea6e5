package dev.surety.core.hazard;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Refuter;
import dev.surety.core.refute.Seed;
import dev.surety.core.result.Counterexample;
import dev.surety.core.witness.Obligation;
import dev.surety.core.witness.Questions;
import java.util.List;
import java.util.Optional;

/**
 * A series that DuckDB refuses: its step is zero or points both ways, or it runs off the calendar.
 */
public final class SeriesHazard extends Hazard {
  /**
   * About 100,000 years. A step no longer than this, from a time no further off, is still a time.
   */
  private static final long FAR_MICROS = 3_000_000_000_000_000_000L;

  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private final Series series;
  private final Reach reach;
  private final Rel asWritten;

  SeriesHazard(Series series, Reach reach, Rel asWritten) {
    super(FaultKind.INVALID_ARGUMENT, series.step().position());
    this.series = series;
    this.reach = reach;
    this.asWritten = asWritten;
  }

  /** A condition that is TRUE at least where the series is refused. */
  static Expr suspect(Series series) {
    Expr step = series.step();
    if (step.type().isExact()) {
      return Exprs.compare("=", step, Literal.of(step.type(), 0));
    }
    Object length = step instanceof Literal ? ((Literal) step).value() : null;
    if (!(length instanceof Interval && isOrdinary((Interval) length))) {
      return Exprs.isNotNull(step);
    }
    return Exprs.or(
        Lists.flatMap(
            List.of(series.start(), series.stop()),
            end ->
                List.of(
                    Exprs.compare(">", end, Literal.of(end.type(), FAR_MICROS)),
                    Exprs.compare("<", end, Literal.of(end.type(), -FAR_MICROS)))));
  }

  private static boolean isOrdinary(Interval step) {
    boolean rises = step.months() > 0 || step.days() > 0 || step.micros() > 0;
    boolean falls = step.months() < 0 || step.days() < 0 || step.micros() < 0;
    return rises != falls
        && Math.abs((31.0 * step.months() + step.days()) * MICROS_PER_DAY + step.micros())
            <= FAR_MICROS;
  }

  @Override
  public String text() {
    return (series.inclusive() ? "generate_series(" : "range(")
        + ExprText.list(series.expressions())
        + ")";
  }

  @Override
  public Series culprit() {
    return series;
  }

  @Override
  public Optional<Expr> condition() {
    return Optional.of(suspect(series));
  }

  @Override
  public Type type() {
    return series.column().type();
  }

  @Override
  public List<Expr> operands() {
    return series.expressions();
  }

  @Override
  public Rel context() {
    return reach.possible();
  }

  @Override
  public boolean isRuledOut(Facts facts) {
    return !facts.of(context()).values(suspect(series)).mayBeTrue();
  }

  @Override
  public Optional<Obligation> obligation(Questions questions) {
    return Optional.of(questions.empty(new Filter(context(), suspect(series))));
  }

  @Override
  public Optional<Counterexample> refute(Refuter refuter, List<Seed> seeds, Effort effort) {
    return series.step().type().isExact()
        ? reach.search(rows -> refuter.reaching(new Filter(rows, suspect(series)), seeds, effort))
        : refuter.raising(asWritten, seeds, effort);
  }
}
