package dev.surety.arrow;

import dev.surety.BadInputException;
import dev.surety.Node;
import dev.surety.core.engine.RunException;
import dev.surety.internal.NodeAccess;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Sources of Arrow data. DuckDB reads the buffers in place, and copies the rows once, so that the
 * rows checked are the rows computed on. A field that is not nullable is declared NOT NULL.
 *
 * <p>To declare other types, write {@code Sources.table(name, schema).withData(arrowSource)}. Each
 * method throws {@link BadInputException} if the schema cannot be read, or DuckDB lacks a type.
 */
public final class ArrowSources {
  private ArrowSources() {}

  /** The rows that a batch has at each run. It stays the caller's, to close after the last run. */
  public static Node of(String name, VectorSchemaRoot batch) {
    return source(name, () -> Batches.of(batch), () -> Batches.of(batch));
  }

  /**
   * The remaining batches of a reader, which stays the caller's to close. They can be read only
   * once, so a second run is refused.
   */
  public static Node of(String name, ArrowReader reader) {
    AtomicBoolean taken = new AtomicBoolean();
    return source(
        name,
        () -> Batches.of(reader, () -> {}),
        () -> {
          if (taken.getAndSet(true)) {
            throw new IOException(
                "an earlier run has read this stream; to run again, pass a way to open it anew");
          }
          return Batches.of(reader, () -> {});
        });
  }

  /** A reader that is opened now for its schema, and again by each run, and is closed each time. */
  public static Node opening(String name, Callable<? extends ArrowReader> opener) {
    Callable<Batches> batches =
        () -> {
          ArrowReader reader = opener.call();
          return Batches.of(reader, reader::close);
        };
    return source(name, batches, batches);
  }

  private static Node source(String name, Callable<Batches> forSchema, Callable<Batches> forRows) {
    try {
      return NodeAccess.get()
          .source(new ArrowData(forSchema).declare(name), new ArrowData(forRows), "UTC");
    } catch (RunException e) {
      throw new BadInputException("bad_data_file", String.valueOf(e.getMessage()), null, null);
    }
  }
}
