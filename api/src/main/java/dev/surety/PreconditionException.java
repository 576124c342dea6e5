package dev.surety;

import dev.surety.core.engine.Breach;
import dev.surety.core.plan.Lists;
import dev.surety.internal.report.TextReport;
import java.util.List;

/** A run refused its data: rows break a clause or a declared type, or make the model raise. */
public final class PreconditionException extends SuretyException {
  private static final long serialVersionUID = 1L;

  private final transient List<Violation> violations;

  /** What it is that rows break. */
  public enum Kind {
    /** A column's declared type. */
    TYPE,
    /** A stated precondition. */
    REQUIRES,
    /** An inferred precondition that a step assumes. */
    NEEDS,
    /** A postcondition, under {@link OnUnproved#CHECK} or in {@link Node#audit()}. */
    ENSURES
  }

  /** One clause or declared type that rows break. */
  public static final class Violation {
    private final Breach breach;

    Violation(Breach breach) {
      this.breach = breach;
    }

    /** The source or model whose rows break it. */
    public String table() {
      return breach.table().name();
    }

    /** Whether it is a type, a precondition or a postcondition. */
    public Kind kind() {
      return Kind.valueOf(breach.role().name());
    }

    /** The clause as written, or a column's name and type. */
    public String clause() {
      return breach.clause();
    }

    /** How many rows break it. For a clause on the number of rows, how far off that number is. */
    public long count() {
      return breach.count();
    }

    /** A few of those rows. */
    public Rows sample() {
      return new Rows(breach.sample());
    }

    @Override
    public String toString() {
      return TextReport.breach(breach, sample());
    }
  }

  PreconditionException(List<Violation> violations) {
    super(String.join("", Lists.map(violations, Violation::toString)).stripTrailing());
    this.violations = List.copyOf(violations);
  }

  PreconditionException(Diagnostic cause) {
    super(TextReport.errors("", List.of(cause)));
    this.violations = List.of();
  }

  /** What the rows break. Empty if the run raised, or a file changed while it was read. */
  public List<Violation> violations() {
    return violations;
  }
}
