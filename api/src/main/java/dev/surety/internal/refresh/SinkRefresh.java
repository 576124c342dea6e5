package dev.surety.internal.refresh;

import static java.util.Objects.requireNonNull;

import dev.surety.SinkReport.Action;
import dev.surety.core.change.Bag;
import dev.surety.core.change.BagChange;
import dev.surety.core.change.Bags;
import dev.surety.core.change.Maintenance;
import dev.surety.core.change.NoRule;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Version;
import dev.surety.duckdb.run.DuckDbWorkspace;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.version.Contents;
import dev.surety.internal.run.Checker;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/** The refresh of one sink, from what it held when it was opened to one commit, or none. */
final class SinkRefresh {
  private final Job job;
  private final Contents contents;
  private final Round round;
  private final Outcome outcome;
  private final DuckDbWorkspace workspace;
  private final FeedInputs inputs;
  private final Bags bags;
  private final Map<String, Version> versions = new LinkedHashMap<>();

  /** Stands for the rows in the sink, while the job's own table stands for the new ones. */
  private final Table held;

  SinkRefresh(Job job, Contents contents, Round round, DuckDbWorkspace workspace, Outcome outcome) {
    this.job = job;
    this.contents = contents;
    this.round = round;
    this.outcome = outcome;
    this.workspace = workspace;
    this.inputs = new FeedInputs(workspace, job.needed);
    this.bags = new Bags(workspace, job.table.name());
    this.held = new Table(job.table.name(), job.table.columns());
  }

  /** Does the work, and gives what the sink holds afterwards. */
  Contents run(Standing standing) {
    job.inputs.forEach(
        (name, input) -> {
          Feed feed = round.feed(input);
          inputs.add(input.table(), feed);
          versions.put(name, feed.snapshot.version());
        });
    if (standing.replacement.isPresent()) {
      check(Map.of());
      return replace(recompute(), standing.replacement.get());
    }
    inputs.add(held, round.feed(job.table, contents));
    Map<Table, Feed.Batch> batches = new HashMap<>();
    Optional<String> why = job.alwaysRecomputed;
    boolean large = false;
    for (Outcome.Read read : outcome.inputs) {
      Table input = requireNonNull(job.inputs.get(read.name)).table();
      round.progress("reading the changes of " + input);
      Feed.Batch batch = inputs.feed(input).since(standing.versions.get(read.name));
      read.inserted = batch.insertedRows;
      read.deleted = batch.deletedRows;
      if (batch.unknown.isPresent()) {
        why = Optional.of("the change of " + input + " cannot be told: " + batch.unknown.get());
      } else {
        batches.put(input, batch);
        inputs.add(input, batch);
        large |= batch.insertedRows + batch.deletedRows > inputs.budget(input);
      }
    }
    check(batches);
    if (large) {
      return replace(recompute(), "so much changed that a recompute costs less");
    }
    BagChange change = why.map(this::compare).orElseGet(this::maintain);
    boolean empty = change.inserted().isEmpty() && change.deleted().isEmpty();
    if (empty && versions.equals(standing.versions)) {
      outcome.action = why.isPresent() ? outcome.action : Action.UP_TO_DATE;
      return contents;
    }
    // With no key, a deleted sum of doubles may not have the digits that the sink has.
    return apply(change)
        .or(() -> apply(compare("a row to delete was not found in the sink")))
        .orElseGet(() -> replace(recompute(), "a row to delete was not found in the sink"));
  }

  private void check(Map<Table, Feed.Batch> batches) {
    round.progress("checking the inputs of " + job.table);
    new BatchChecks(job, inputs, workspace, outcome, round.holding).run(batches);
  }

  private BagChange maintain() {
    round.progress("computing the change of " + job.table);
    job.lineage.plans().forEach(workspace::define);
    try {
      Maintenance found =
          new Maintenance(job.table, !job.key.isEmpty(), job.definitions, inputs, held, bags);
      outcome.action = Action.CHANGED;
      outcome.groups = found.groups();
      outcome.steps.addAll(Lists.map(found.steps(), Object::toString));
      return found.change();
    } catch (NoRule e) {
      return compare(String.valueOf(e.getMessage()));
    } catch (RunException e) {
      // What a proof only assumes, as of an unknown function, is for the plan itself to show.
      if (e.kind() != RunException.Kind.RAISED) {
        throw e;
      }
      return compare("its change could not be computed");
    }
  }

  private BagChange compare(String reason) {
    Bag rows = recompute();
    outcome.action = Action.RECOMPUTED;
    outcome.reason = reason;
    round.progress("comparing " + job.table + " with its sink");
    return bags.difference(rows, Bag.of(inputs.within(held, Map.of())));
  }

  private Bag recompute() {
    round.progress("computing " + job.table);
    outcome.steps.clear();
    outcome.groups = 0;
    Checker checker = new Checker(workspace, job.modelChecks);
    for (Source input : job.inputs.values()) {
      checker.admit(input.table(), new Loaded(inputs.feed(input.table()).shown(), List.of()));
    }
    long rows = requireNonNull(checker.compute(job.lineage, Set.of(job.table)).get(job.table));
    return Bag.stored(job.table, rows);
  }

  private Optional<Contents> apply(BagChange change) {
    round.progress("writing " + outcome.sink);
    outcome.inserted = change.inserted().count();
    outcome.deleted = change.deleted().count();
    return contents
        .change(
            relation(change.inserted(), job.key),
            relation(change.deleted(), List.of()),
            job.key,
            properties())
        .map(this::tidied);
  }

  private Contents replace(Bag rows, String reason) {
    round.progress("writing " + outcome.sink);
    outcome.action = Action.REPLACED;
    outcome.reason = reason;
    outcome.inserted = rows.count();
    outcome.deleted = contents.fits() ? contents.snapshot().maxRows().orElse(0) : 0;
    return tidied(
        contents.replace(workspace.view(job.table, job.table.columns(), job.key), properties()));
  }

  /** Rows that are written in the order of the key give files that its bounds tell apart. */
  @Nullable
  private String relation(Bag rows, List<Column> order) {
    return rows.isEmpty() ? null : workspace.view(rows.table(), job.table.columns(), order);
  }

  private Map<String, String> properties() {
    return CommitRecord.properties(job.declaration, versions);
  }

  /** The commit stands whatever comes of this. */
  private Contents tidied(Contents written) {
    try {
      return written.tidy();
    } catch (RunException | DuckDbFailure e) {
      outcome.notes.add("its old and small files were left as they are: " + e.getMessage());
      return written;
    }
  }
}
