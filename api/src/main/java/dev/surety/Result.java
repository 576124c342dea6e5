package dev.surety;

import dev.surety.internal.report.RowsText;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows of a model, computed and checked in full before the first is handed out. They stay in
 * DuckDB until they are read. Asking for a stream ends the one before it. Use it from one thread.
 */
public final class Result implements AutoCloseable {
  private final Report report;
  private final ModelReport model;
  private final dev.surety.core.engine.Result rows;

  /** The ways to print rows. */
  public enum Format {
    /** Aligned columns for a person, with control characters escaped. */
    TABLE,
    /** With a header. NULL is nothing, and the empty text is a pair of quotes. */
    CSV,
    /** One object a row. Each cell is a string or null. */
    JSON
  }

  Result(Report report, ModelReport model, dev.surety.core.engine.Result rows) {
    this.report = report;
    this.model = model;
    this.rows = rows;
  }

  /** The verdicts on the model and on those that it reads. */
  public Report report() {
    return report;
  }

  /** The model's own verdicts, and its columns. */
  public ModelReport model() {
    return model;
  }

  /** The number of rows. */
  public long count() {
    return rows.count();
  }

  /** Each row as text that DuckDB casts back exactly, with null for NULL. */
  public Stream<List<String>> text() {
    return rows.text();
  }

  /**
   * Each row as Java values, with null for NULL. Numbers are exact: a DECIMAL is a {@code
   * BigDecimal} and a HUGEINT a {@code BigInteger}. Dates and timestamps are of {@code java.time}.
   * A value of a nested or other type is its text.
   */
  public Stream<List<Object>> values() {
    return rows.values();
  }

  /** The rows as lines of text, without their line ends. */
  public Stream<String> lines(Format format) {
    if (format == Format.TABLE) {
      return RowsText.table(rows.columns(), text(), count());
    }
    return format == Format.CSV
        ? RowsText.csv(rows.columns(), text())
        : RowsText.json(rows.columns(), text());
  }

  /** Frees the rows, and the run's temporary files. */
  @Override
  public void close() {
    rows.close();
  }
}
