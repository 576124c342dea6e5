package dev.surety;

/**
 * A store of your own for the rows of a node. Give it to {@link Sinks#of}.
 *
 * <p>Its first change in a process replaces all its rows, and so does the next after one that
 * threw. Every other starts where the one before ended. So a sink that applies each change in one
 * transaction always holds the result of some refresh, and no row is lost or doubled.
 */
@FunctionalInterface
public interface Sink {
  /**
   * Applies a change, which can be read only during this call. Calls never overlap.
   *
   * @throws Exception to fail the refresh, whether or not the change was applied
   */
  void write(Change change) throws Exception;
}
