package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import java.util.Set;

/** Where the rows of a source come from. */
public interface SourceData {
  /**
   * Copies the rows into a database, so that later changes to them do not reach it.
   *
   * @param needed holds the source's columns whose values must be kept; all are checked
   * @param target the SQL name of the relation to create, with the source's columns
   * @throws RunException if the rows cannot be read, or do not have the declared types
   */
  Loaded copy(Source source, Set<Column> needed, TempDatabase database, String target);
}
