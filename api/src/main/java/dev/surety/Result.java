package dev.surety;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.internal.report.RowsText;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The rows of a model, computed and checked in full before the first is handed out. They stay in
 * DuckDB until they are read. Each stream starts at the first row, and throws rather than ends if a
 * row cannot be fetched.
 */
public final class Result implements AutoCloseable {
  private final Report report;
  private final ModelReport model;
  private final dev.surety.core.engine.Result rows;
  private volatile boolean closed;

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

  /** All the rows, in order. The list outlives this result. */
  public List<Row> rows() {
    return stream().collect(Collectors.toUnmodifiableList());
  }

  /** The rows, fetched as they are read. Closing the stream leaves this result open. */
  public Stream<Row> stream() {
    Row.Header header = new Row.Header(Lists.map(rows.columns(), Column::name));
    return values().map(values -> new Row(header, values));
  }

  /** Each row as text that DuckDB casts back exactly, with null for NULL. */
  public Stream<List<String>> text() {
    return fetched(rows::text);
  }

  /**
   * Each row as Java values, with null for NULL. Numbers are exact: a DECIMAL is a {@code
   * BigDecimal} and a HUGEINT a {@code BigInteger}. Dates, times and timestamps are of {@code
   * java.time}, and an interval is a {@code Duration} or a {@code Period}. A value that these
   * cannot hold, or of a nested or other type but UUID, is its text.
   */
  public Stream<List<Object>> values() {
    return fetched(rows::values);
  }

  /** A stream whose failures are of the API's own kinds. */
  private <T> Stream<T> fetched(Supplier<Stream<T>> opener) {
    Stream<T> stream = fetching(opener);
    Spliterator<T> source = stream.spliterator();
    Spliterator<T> guarded =
        new Spliterators.AbstractSpliterator<>(count(), Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super T> action) {
            return fetching(() -> source.tryAdvance(action));
          }
        };
    return StreamSupport.stream(guarded, false).onClose(stream::close);
  }

  private <T> T fetching(Supplier<T> step) {
    if (closed) {
      throw new IllegalStateException("the result is closed");
    }
    try {
      return step.get();
    } catch (RunException e) {
      throw new PreconditionException(
          new Diagnostic("raised", String.valueOf(e.getMessage()), null, null));
    }
  }

  dev.surety.core.engine.Result inEngine() {
    return fetching(() -> rows);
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
    closed = true;
    rows.close();
  }
}
