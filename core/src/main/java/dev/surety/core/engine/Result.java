package dev.surety.core.engine;

import dev.surety.core.plan.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows of a model, computed and checked in full before the first is handed out.
 *
 * <p>They stay in the engine and are fetched as a stream is read. Each stream is independent of the
 * others, and fails rather than ends if a row cannot be fetched.
 */
public interface Result extends AutoCloseable {
  List<Column> columns();

  /** The number of rows. */
  long count();

  /** Each row as text that DuckDB casts back exactly, with null for NULL. */
  Stream<List<String>> text();

  /**
   * Each row as Java values, with null for NULL: a {@code Boolean}, {@code String}, {@code Float},
   * {@code Double} or {@code BigDecimal}; the narrowest of {@code Byte}, {@code Short}, {@code
   * Integer}, {@code Long} and {@code BigInteger} that holds the integer type; a {@code LocalDate},
   * {@code LocalDateTime} or {@code OffsetDateTime}; a {@code LocalTime}, {@code OffsetTime},
   * {@code Duration}, {@code Period} or {@code UUID}. A value that none of these holds is its text.
   */
  Stream<List<Object>> values();

  /** Frees the rows, and the run's temporary files. */
  @Override
  void close();
}
