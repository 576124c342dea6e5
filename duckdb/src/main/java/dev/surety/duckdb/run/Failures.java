package dev.surety.duckdb.run;

import dev.surety.core.engine.RunException;
import dev.surety.duckdb.source.DuckDbFailure;

/** Tells the user whose fault an error of DuckDB's is. */
public final class Failures {
  private Failures() {}

  /**
   * @param task what was going on, such as "computing totals"
   */
  public static RunException explain(String task, DuckDbFailure failure) {
    String cause = failure.getMessage();
    if (failure.is("Parser", "Binder", "Catalog", "INTERNAL", "FATAL")) {
      return new RunException(
          RunException.Kind.INTERNAL,
          task + ", DuckDB failed on the SQL that Surety wrote: " + cause,
          failure);
    }
    String what =
        failure.is("Out of Memory", "IO") ? " ran out of memory or temporary space: " : " raised: ";
    return new RunException(RunException.Kind.RAISED, task + what + cause, failure);
  }
}
