package dev.surety;

import java.util.Optional;

/**
 * A source of your own, for {@link Sources#of}.
 *
 * <pre>{@code
 * Source events = since -> {
 *   int from = since.map(Integer::parseInt).orElse(0);
 *   int to = log.size();
 *   return Reading.changes(Integer.toString(to), Changes.insert(log.subList(from, to)));
 * };
 * }</pre>
 */
@FunctionalInterface
public interface Source {
  /**
   * Answers with all the rows, or with what changed since an earlier answer. Each run and refresh
   * calls it, and one node never calls it on two threads at once.
   *
   * @param since the token of the last answer that was taken in, or empty if no rows are held
   * @throws Exception if it cannot answer; the run fails, and the next asks with the same token
   */
  Reading read(Optional<String> since) throws Exception;
}
