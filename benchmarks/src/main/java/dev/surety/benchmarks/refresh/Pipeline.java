package dev.surety.benchmarks.refresh;

import dev.surety.Node;
import dev.surety.OnInferred;
import dev.surety.RefreshReport;
import dev.surety.SinkReport;
import dev.surety.Transform;
import java.nio.file.Path;

/**
 * Two sinks of one format: the rows of a source that are kept, and their totals, read from there.
 */
final class Pipeline {
  final Node kept;
  final Node totals;

  Pipeline(Format format, Path folder) {
    Node source = format.source("events", folder.resolve("events")).requires("unique(id)");
    this.kept =
        source
            .pipe(Transform.named("kept").from("events").as("FROM events WHERE amount >= 0"))
            .write(format.sink(folder.resolve("kept")).partitionedBy("shop"));
    this.totals =
        kept.pipe(
                Transform.named("totals")
                    .from("kept")
                    .as(
                        "SELECT shop, count(*) AS n, sum(amount)::BIGINT AS total FROM kept GROUP BY shop")
                    .onInferred(OnInferred.IGNORE))
            .write(format.sink(folder.resolve("totals")));
  }

  /**
   * Refreshes both.
   *
   * @throws IllegalStateException if a sink was found out of step, which a recompute would hide
   */
  RefreshReport refresh() {
    RefreshReport report = totals.refresh();
    for (SinkReport sink : report.sinks()) {
      if (sink.reason()
          .filter(why -> why.contains("not found") || why.contains("plan"))
          .isPresent()) {
        throw new IllegalStateException("a sink was out of step: " + sink);
      }
    }
    return report;
  }
}
