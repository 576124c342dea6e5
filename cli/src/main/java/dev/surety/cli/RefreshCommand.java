package dev.surety.cli;

import dev.surety.BadInputException;
import dev.surety.Group;
import dev.surety.Project;
import dev.surety.RefreshReport;
import dev.surety.SinkReport;
import dev.surety.SuretyException;
import dev.surety.UnsupportedException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code surety refresh}. */
@Command(
    name = "refresh",
    description = "Bring every sink up to date from the changes of its sources.")
final class RefreshCommand extends ProjectCommand {
  private static final double SHORTEST_INTERVAL = 0.01;

  enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "The project (default: this folder).")
  String folder = ".";

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  @Option(names = "--full", description = "Recompute every sink, and replace its rows.")
  boolean full;

  @Option(names = "--status", description = "Only show how far each sink is behind.")
  boolean status;

  @Option(names = "--watch", description = "Refresh again and again, until stopped.")
  boolean watch;

  @Option(
      names = "--interval",
      paramLabel = "SECONDS",
      description = "The pause of --watch (default: 2).")
  double interval = 2;

  @Option(names = "--engine", paramLabel = "NAME", description = "Only duckdb is supported.")
  RunCommand.Engine engine = RunCommand.Engine.DUCKDB;

  @Override
  int run(Console console) {
    if (engine != RunCommand.Engine.DUCKDB) {
      throw new UnsupportedException("--engine " + label(engine));
    }
    if ((status && full) || !(interval >= SHORTEST_INTERVAL)) {
      throw new BadInputException(
          "bad_usage",
          full && status
              ? "--status writes nothing, so it cannot be --full"
              : "--interval is too short",
          null,
          null);
    }
    try (Progress progress = new Progress(console)) {
      Project project = project(folder);
      Group group = (model == null ? project.sinks() : project.sinks(model)).withProgress(progress);
      RefreshReport last = progress.during(() -> once(full ? group.full() : group));
      show(last, console);
      while (watch && console.isOpen() && pause()) {
        RefreshReport next = progress.during(() -> once(group));
        if (hasNews(next, last)) {
          show(next, console);
        }
        last = next;
      }
      return refusals(last).mapToInt(Exit::of).max().orElse(Exit.DONE);
    }
  }

  private RefreshReport once(Group group) {
    return status ? group.status() : group.tryRefresh();
  }

  /** A watch is silent while nothing is written, and tells of each refusal once. */
  private boolean hasNews(RefreshReport next, RefreshReport last) {
    boolean moved =
        next.sinks().stream()
            .anyMatch(
                sink ->
                    sink.action() == SinkReport.Action.CHANGED
                        || sink.rowsWritten() + sink.rowsDeleted() > 0);
    return status
        ? !next.toJson().equals(last.toJson())
        : moved || !messages(next).equals(messages(last));
  }

  private void show(RefreshReport report, Console console) {
    console.print(format == Format.JSON ? report.toJson() + "\n" : report.toString());
    console.flush();
    messages(report).forEach(console::log);
  }

  private static List<String> messages(RefreshReport report) {
    return refusals(report).map(Throwable::getMessage).distinct().collect(Collectors.toList());
  }

  private static Stream<SuretyException> refusals(RefreshReport report) {
    return report.sinks().stream().flatMap(sink -> sink.refusal().stream());
  }

  private boolean pause() {
    try {
      Thread.sleep((long) (interval * 1000));
      return true;
    } catch (InterruptedException e) {
      return false;
    }
  }
}
