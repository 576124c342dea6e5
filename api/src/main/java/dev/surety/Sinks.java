package dev.surety;

import static java.util.Objects.requireNonNull;

import dev.surety.duckdb.table.MemorySink;
import dev.surety.duckdb.table.ParquetSink;
import dev.surety.duckdb.version.SinkData;
import dev.surety.internal.project.Place;
import java.nio.file.Path;
import java.util.Map;

/** The places in which a node can be kept. Making one touches nothing. */
public final class Sinks {
  private Sinks() {}

  /** A Delta table in a local folder. It needs the artifact {@code surety-delta}. */
  public static Destination delta(Path folder) {
    return delta(folder.toAbsolutePath().toString(), Map.of());
  }

  /** A Delta table at a path or a URI, with the options of its store. */
  public static Destination delta(String location, Map<String, String> options) {
    return table("delta", location, options);
  }

  /** An Iceberg table in a local folder. It needs the artifact {@code surety-iceberg}. */
  public static Destination iceberg(Path folder) {
    return iceberg(folder.toAbsolutePath().toString(), Map.of());
  }

  /** An Iceberg table at a path or a URI, or of this name in the catalog that the options give. */
  public static Destination iceberg(String location, Map<String, String> options) {
    return table("iceberg", location, options);
  }

  /** One Parquet file, which each refresh that changes it writes anew. */
  public static Destination parquet(Path file) {
    return plain(new ParquetSink(file.toAbsolutePath()));
  }

  /** The Java heap. The rows go when the last node that was written here does. */
  public static Destination memory() {
    return plain(MemorySink.create());
  }

  /**
   * A sink of your own, or a function that takes each change. A copy of its rows stays in memory.
   */
  public static Destination of(Sink sink) {
    return plain(new OwnSink(requireNonNull(sink)));
  }

  private static Destination table(String format, String location, Map<String, String> options) {
    Map<String, String> fixed = Map.copyOf(options);
    return new Destination(Place.table(format, Path.of(""), () -> location, () -> fixed));
  }

  private static Destination plain(SinkData data) {
    return new Destination(Place.plain(() -> data));
  }
}
