package dev.surety;

import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a {@link Sink} must do to its rows: take out some, and then put in others. */
public final class Change {
  private final boolean replacesAll;
  private final Supplier<Stream<Row>> inserted;
  private final Supplier<Stream<Row>> deleted;
  private final Map<String, String> properties;

  Change(
      boolean replacesAll,
      Supplier<Stream<Row>> inserted,
      Supplier<Stream<Row>> deleted,
      Map<String, String> properties) {
    this.replacesAll = replacesAll;
    this.inserted = inserted;
    this.deleted = deleted;
    this.properties = properties;
  }

  /** Whether all rows that the sink holds must go. {@link #deleted()} is then empty. */
  public boolean replacesAll() {
    return replacesAll;
  }

  /** The rows to take out. Each takes out one row, however many are like it. */
  public Stream<Row> deleted() {
    return deleted.get();
  }

  /** The rows to put in. */
  public Stream<Row> inserted() {
    return inserted.get();
  }

  /** The source versions and the contract, as a Delta sink has them in its table properties. */
  public Map<String, String> properties() {
    return properties;
  }
}
