package dev.surety.internal.refresh;

import dev.surety.SinkReport;
import dev.surety.SinkReport.Action;
import dev.surety.SuretyException;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.rewrite.StoppedClock;
import dev.surety.duckdb.run.DuckDbWorkspace;
import dev.surety.duckdb.run.Failures;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One attempt to refresh some sinks, all against the same versions of the sources and one clock.
 */
final class Round {
  final boolean full;
  final Map<List<Object>, SinkReport.Checked> holding = new HashMap<>();

  private final Refresher settings;
  private final TempDatabase database;
  private final Set<Column> needed = new HashSet<>();
  private final Map<Table, Feed> feeds = new HashMap<>();

  Round(Refresher settings, boolean full, TempDatabase database) {
    this.settings = settings;
    this.full = full;
    this.database = database;
  }

  /**
   * Refreshes each task after those that it reads.
   *
   * <p>A sink is opened before anything that it reads, so it is never ahead of that. And it commits
   * only on the version that was opened. So no process can take a sink back to older rows.
   *
   * @param writes false to find out only where each sink stands
   */
  List<Outcome> run(List<Refresher.Task> tasks, boolean writes) {
    List<Outcome> outcomes = Lists.map(tasks, task -> new Outcome(task.job.table));
    Map<Integer, Contents> opened = new HashMap<>();
    for (int i = tasks.size() - 1; i >= 0; i--) {
      int index = i;
      Refresher.Task task = tasks.get(i);
      needed.addAll(task.job.needed);
      outcomes.get(i).sink = task.sink.label();
      guarded(outcomes.get(i), () -> opened.put(index, task.sink.open(task.job.table, database)));
    }
    Instant now = settings.clock.instant();
    Set<Table> behind = new HashSet<>();
    for (int i = 0; i < tasks.size(); i++) {
      Job job = tasks.get(i).job;
      Outcome outcome = outcomes.get(i);
      Contents contents = opened.get(i);
      if (contents != null && isReady(job, outcome, writes)) {
        guarded(
            outcome,
            () -> {
              Standing standing = new Standing(job, contents, this, outcome);
              if (writes) {
                publish(
                    job,
                    standing.current ? contents : write(job, contents, standing, outcome, now));
              } else if (standing.current && Collections.disjoint(tables(job), behind)) {
                publish(job, contents);
              } else {
                outcome.action = Action.BEHIND;
                outcome.reason = standing.replacement.orElse(null);
                behind.add(job.table);
                publish(job, contents);
              }
            });
      }
    }
    return outcomes;
  }

  private static List<Table> tables(Job job) {
    return Lists.map(job.inputs.values(), Source::table);
  }

  /** A stored model that could not be brought up to date holds back those that read it. */
  private boolean isReady(Job job, Outcome outcome, boolean writes) {
    for (Table input : tables(job)) {
      if (!settings.sources.contains(input) && !feeds.containsKey(input)) {
        outcome.action = writes ? Action.SKIPPED : Action.BEHIND;
        outcome.reason = "it reads " + input + ", whose sink is not up to date";
        return false;
      }
    }
    return true;
  }

  private Contents write(
      Job job, Contents contents, Standing standing, Outcome outcome, Instant now) {

    UnaryOperator<Rel> clock =
        job.timed ? plan -> new StoppedClock(now, job.zone).rewrite(plan) : plan -> plan;
    try (DuckDbWorkspace workspace = DuckDbWorkspace.within(database, job.zone, clock)) {
      return new SinkRefresh(job, contents, this, workspace, outcome).run(standing);
    }
  }

  private void publish(Job job, Contents contents) {
    if (settings.isRead(job.table) && !feeds.containsKey(job.table) && contents.fits()) {
      feeds.put(job.table, feed(job.table, contents));
    }
  }

  Feed feed(Table model, Contents contents) {
    Set<Column> all = Set.copyOf(model.columns());
    return new Feed(new Source(model, List.of()), contents.snapshot(), all, database);
  }

  Feed feed(Source input) {
    return feeds.computeIfAbsent(
        input.table(), table -> Feed.pin(input, settings.data(table), needed, database));
  }

  void progress(String step) {
    settings.progress.accept(step);
  }

  private static void guarded(Outcome outcome, Runnable work) {
    try {
      work.run();
    } catch (DuckDbFailure e) {
      outcome.refused(Failures.explain("refreshing " + outcome.table, e));
    } catch (RunException | SuretyException e) {
      outcome.refused(e);
    }
  }
}
