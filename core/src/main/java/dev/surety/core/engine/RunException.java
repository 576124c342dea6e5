package dev.surety.core.engine;

import dev.surety.core.plan.Lists;
import java.util.List;
import javax.annotation.Nullable;

/** A run that gave no rows. The message is written for the user. */
public final class RunException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Kind kind;
  private final transient List<Breach> breaches;

  /** Why there are no rows. */
  public enum Kind {
    /** Something is not proved, and neither the policy nor the caller lets it through. */
    NOT_PROVED,
    /** A model has no plan, or a clause that must be checked cannot be. */
    UNSUPPORTED,
    /** A file is missing, empty or malformed, lacks a column, or has a wrong setting. */
    BAD_INPUT,
    /** Rows break a type or a clause, or a file changed while it was read. */
    DATA_REFUSED,
    /** The computation raised on these rows, or ran out of memory or disk. */
    RAISED,
    /** A sink holds what a refresh must not overwrite, or cannot read. */
    SINK_REFUSED,
    /** Another writer committed to a sink first. Nothing was written. */
    CONFLICT,
    /** A sink could not be written, and is as it was. */
    WRITE_FAILED,
    /** A commit to a sink may or may not have happened. The sink itself will tell. */
    COMMIT_UNKNOWN,
    /** Surety's own fault. */
    INTERNAL
  }

  public RunException(Kind kind, String message) {
    this(kind, message, null);
  }

  public RunException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.breaches = List.of();
  }

  /** Refuses data for these breaches. */
  public RunException(List<Breach> breaches) {
    super(String.join("\n", Lists.map(breaches, Breach::toString)));
    this.kind = Kind.DATA_REFUSED;
    this.breaches = List.copyOf(breaches);
  }

  public Kind kind() {
    return kind;
  }

  /** Each broken type or clause, with its count and a few rows. Empty if the cause is another. */
  public List<Breach> breaches() {
    return breaches;
  }
}
