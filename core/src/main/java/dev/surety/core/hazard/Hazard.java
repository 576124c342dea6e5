package dev.surety.core.hazard;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Refuter;
import dev.surety.core.refute.Seed;
import dev.surety.core.result.Counterexample;
import dev.surety.core.witness.Obligation;
import dev.surety.core.witness.Questions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** One place where a plan may raise in one way. */
public abstract class Hazard {
  private static final BigDecimal ABSURD = BigDecimal.TEN.pow(15);

  private final FaultKind kind;
  private final int position;

  Hazard(FaultKind kind, int position) {
    this.kind = kind;
    this.position = position;
  }

  public final FaultKind kind() {
    return kind;
  }

  /** The offset in the SQL of the model. */
  public final int position() {
    return position;
  }

  /** Whether it is a value too large for a type that holds every number up to 10^15. */
  public final boolean isRemote() {
    boolean tooLarge =
        kind == FaultKind.OVERFLOW
            || (kind == FaultKind.FAILED_CAST
                && operands().get(0).type().isExact()
                && type().min().signum() < 0);
    return tooLarge && type().max().compareTo(ABSURD) >= 0;
  }

  /** What raises, as a person would write it. */
  public abstract String text();

  /** The part of the plan that raises. */
  public abstract Object culprit();

  /** A condition over {@link #context} that is TRUE wherever it raises, if SQL can say one. */
  public Optional<Expr> condition() {
    return Optional.empty();
  }

  /** The type of the value that it would have given. */
  public abstract Type type();

  /** The expressions, over {@link #context}, whose values decide whether it raises. */
  public abstract List<Expr> operands();

  /** All rows on which any engine may evaluate it, and perhaps more. */
  public abstract Rel context();

  public abstract boolean isRuledOut(Facts facts);

  /** The obligation that rules it out, if the solver can be asked. */
  public abstract Optional<Obligation> obligation(Questions questions);

  /** Inputs on which it is seen to raise. */
  public abstract Optional<Counterexample> refute(Refuter refuter, List<Seed> seeds, Effort effort);
}
