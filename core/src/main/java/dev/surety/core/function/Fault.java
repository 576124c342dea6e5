package dev.surety.core.function;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Expr;
import dev.surety.core.smt.Term;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One way in which a call or cast raises. */
public final class Fault {
  private final FaultKind kind;
  private final boolean silent;
  private final Predicate<List<ValueSet>> possibleOn;
  private final Function<Site, Term> raisedAt;
  private final Supplier<Optional<Expr>> test;

  public Fault(
      FaultKind kind,
      boolean silent,
      Predicate<List<ValueSet>> possibleOn,
      Function<Site, Term> raisedAt,
      Supplier<Optional<Expr>> test) {
    this.kind = kind;
    this.silent = silent;
    this.possibleOn = possibleOn;
    this.raisedAt = raisedAt;
    this.test = test;
  }

  public FaultKind kind() {
    return kind;
  }

  /** Whether DuckDB gives a value instead of raising, as it does for a zero divisor. */
  public boolean silent() {
    return silent;
  }

  /** False only if no operands in these sets raise it. None of the sets is empty. */
  boolean isPossible(List<ValueSet> operands) {
    return possibleOn.test(operands);
  }

  /**
   * A term that is true just where the operands raise it. Proofs use it both ways, so where the
   * condition is not known exactly it is an uninterpreted one, with axioms that bound it.
   */
  Term raised(Site site) {
    return raisedAt.apply(site);
  }

  /**
   * A condition over the call's operands that is TRUE just where they raise it, and that DuckDB
   * evaluates without raising if it so evaluates them. That of a new infinity or NaN holds the call
   * itself, so it is to be run as it is, with no check of its own faults. Empty only for a fault
   * that is not silent.
   */
  public Optional<Expr> condition() {
    return test.get();
  }
}
