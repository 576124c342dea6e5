package dev.surety.sql.bind;

import dev.surety.core.plan.PlanException;

/** A fault in a {@link Relation}, with the place in the program that wrote the faulty part. */
public final class BuildException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final PlanException fault;
  private final transient Object origin;

  BuildException(PlanException fault, Object origin) {
    super(fault);
    this.fault = fault;
    this.origin = origin;
  }

  public PlanException fault() {
    return fault;
  }

  /** The place, as it was given to {@link Syntax#at} or to the step. */
  public Object origin() {
    return origin;
  }
}
