package dev.surety.internal.refresh;

import dev.surety.SinkReport.Action;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Result;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.run.DuckDbResult;
import dev.surety.duckdb.run.Failures;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.SinkData;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.Stored;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javax.annotation.Nullable;

/** Refreshes sinks, and starts over when another process has committed to one of them first. */
public final class Refresher {
  private static final int MOST_ROUNDS = 30;
  private static final long LONGEST_PAUSE_MILLIS = 200;

  final Set<Table> sources;
  final Clock clock;
  final Consumer<String> progress;

  private final CheckedProject project;
  private final List<Task> tasks;
  private final Set<Table> read = new HashSet<>();

  /** A model and its sink. */
  public static final class Task {
    final Job job;
    final SinkData sink;

    public Task(Job job, SinkData sink) {
      this.job = job;
      this.sink = sink;
    }
  }

  /** Each task must come after those whose models it reads. */
  public Refresher(
      CheckedProject project, List<Task> tasks, Clock clock, Consumer<String> progress) {
    this.project = project;
    this.tasks = tasks;
    this.clock = clock;
    this.progress = progress;
    this.sources = Set.copyOf(Lists.map(project.sources(), Source::table));
    tasks.forEach(task -> read.addAll(Lists.map(task.job.inputs.values(), Source::table)));
  }

  /** One outcome for each task, in order. */
  public List<Outcome> refresh(boolean full) {
    List<Outcome> outcomes = round(full, true);
    for (int rounds = 1;
        rounds < MOST_ROUNDS && outcomes.stream().anyMatch(Refresher::lostARace);
        rounds++) {
      LockSupport.parkNanos(
          TimeUnit.MILLISECONDS.toNanos(
              ThreadLocalRandom.current().nextLong(Math.min(10L * rounds, LONGEST_PAUSE_MILLIS))));
      outcomes = Lists.zip(outcomes, round(full, true), Refresher::latest);
    }
    return outcomes;
  }

  /** As {@link #refresh}, but only says where each sink stands. */
  public List<Outcome> status() {
    return round(false, false);
  }

  private List<Outcome> round(boolean full, boolean writes) {
    TempDatabase database = TempDatabase.open(project.zone());
    try {
      return new Round(this, full, database).run(tasks, writes);
    } finally {
      database.closeInBackground();
    }
  }

  /** Whether a commit that may have happened did is told by the sink, when it is opened again. */
  private static boolean lostARace(Outcome outcome) {
    RuntimeException failure = outcome.failure;
    return failure instanceof RunException
        && Set.of(RunException.Kind.CONFLICT, RunException.Kind.COMMIT_UNKNOWN)
            .contains(((RunException) failure).kind());
  }

  /** A write of an earlier round is not hidden by a later one that found nothing to do. */
  private static Outcome latest(Outcome earlier, Outcome later) {
    boolean wrote = earlier.failure == null && earlier.action != Action.SKIPPED;
    return wrote && later.action == Action.UP_TO_DATE ? earlier : later;
  }

  boolean isRead(Table model) {
    return read.contains(model);
  }

  @Nullable
  SourceData data(Table source) {
    return project.data(source).orElse(null);
  }

  /** The rows that a sink holds, which the caller must close. */
  public static Result rows(Stored stored, String zone) {
    Table model = stored.table();
    SinkData sink = stored.sink();
    TempDatabase database = TempDatabase.open(zone);
    try {
      Contents contents = sink.open(model, database);
      if (CommitRecord.of(contents, sink.label()).isEmpty() || !contents.fits()) {
        throw CommitRecord.refusal(
            sink.label() + " holds no rows of " + model + "; refresh it first");
      }
      String rows = database.newName();
      contents
          .snapshot()
          .rowsWithin(Map.of())
          .copy(new Source(model, List.of()), Set.copyOf(model.columns()), database, rows);
      return new DuckDbResult(database, rows, model.columns());
    } catch (RuntimeException e) {
      database.close();
      throw e instanceof DuckDbFailure
          ? Failures.explain("reading " + sink.label(), (DuckDbFailure) e)
          : e;
    }
  }
}
