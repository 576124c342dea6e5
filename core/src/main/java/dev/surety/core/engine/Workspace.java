package dev.surety.core.engine;

import dev.surety.core.contract.Source;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Rows;
import java.util.Set;

/**
 * An engine's private tables for one run. Rows that are in it never change, so the rows checked are
 * the rows computed on. Every method may throw a {@link RunException}, after which the workspace
 * can only be closed.
 */
public interface Workspace extends AutoCloseable {
  /**
   * Takes in the rows of a source, and checks its declared types and NOT NULLs. All sources are
   * loaded before anything is computed.
   *
   * @param needed the columns whose values must be kept
   */
  Loaded load(Source source, Set<Column> needed);

  /** Names a plan, whose rows are computed as part of the one plan that reads them. */
  void define(Table table, Rel plan);

  /** Computes a plan over the tables so far, keeps its rows, in order, and gives their number. */
  long store(Table table, Rel plan);

  /** All the rows of a plan that has few. */
  Rows fetch(Rel plan);

  /** The rows of a stored table. Closing the result closes this workspace. */
  Result result(Table table);

  /** Frees all memory and temporary files. */
  @Override
  void close();
}
