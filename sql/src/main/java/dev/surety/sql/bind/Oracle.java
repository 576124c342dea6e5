package dev.surety.sql.bind;

import java.util.List;

/** A DuckDB that can reach neither files nor the network. Safe for use by many threads. */
public interface Oracle extends AutoCloseable {
  /**
   * The rows of a query, as text; a NULL is null.
   *
   * @param setup statements to run first. What they create is gone afterwards
   * @param parameters the values of the query's question marks
   */
  List<List<String>> ask(List<String> setup, String query, String... parameters) throws Refusal;

  @Override
  void close();

  /** DuckDB rejected a statement. The message is its own. */
  final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    public Refusal(String message, Throwable cause) {
      super(message, cause);
    }
  }
}
