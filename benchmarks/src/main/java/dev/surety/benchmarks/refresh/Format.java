package dev.surety.benchmarks.refresh;

import dev.surety.Destination;
import dev.surety.Node;
import dev.surety.Sinks;
import dev.surety.Sources;
import java.nio.file.Path;
import java.util.Locale;

/** The table formats, behind one set of calls. */
enum Format {
  DELTA,
  ICEBERG;

  Node source(String name, Path table) {
    return this == DELTA ? Sources.delta(name, table) : Sources.iceberg(name, table);
  }

  Destination sink(Path table) {
    return this == DELTA ? Sinks.delta(table) : Sinks.iceberg(table);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
