package dev.surety.internal.refresh;

import dev.surety.SinkReport;
import dev.surety.core.change.Bag;
import dev.surety.core.change.BagChange;
import dev.surety.core.change.Bags;
import dev.surety.core.change.Suspects;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Breach;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.Workspace;
import dev.surety.core.plan.Table;
import dev.surety.internal.run.Check;
import dev.surety.internal.run.Checker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** Tests a job's preconditions on its inputs, each on the fewest rows that settle it. */
final class BatchChecks {
  private final Job job;
  private final FeedInputs inputs;
  private final Workspace workspace;
  private final Outcome outcome;

  /** The clauses that hold of the pinned versions, with how that was shown, for all sinks. */
  private final Map<List<Object>, SinkReport.Checked> holding;

  BatchChecks(
      Job job,
      FeedInputs inputs,
      Workspace workspace,
      Outcome outcome,
      Map<List<Object>, SinkReport.Checked> holding) {
    this.job = job;
    this.inputs = inputs;
    this.workspace = workspace;
    this.outcome = outcome;
    this.holding = holding;
  }

  /**
   * Runs the checks.
   *
   * @param batches the change of each input whose earlier version met them all
   * @throws RunException with the breaches, if there is any
   */
  void run(Map<Table, Feed.Batch> batches) {
    Map<Table, List<Breach>> misfits = new LinkedHashMap<>();
    for (Source input : job.inputs.values()) {
      Feed.Batch batch = batches.get(input.table());
      misfits.put(
          input.table(),
          batch == null
              ? inputs.loadWhole(input.table()).breaches()
              : batch.inserted.map(part -> part.loaded.breaches()).orElse(List.of()));
    }
    Suspects suspects = new Suspects(inputs, new Bags(workspace, "the changes"));
    Map<List<Object>, SinkReport.Checked> found = new HashMap<>();
    List<Check> open = new ArrayList<>();
    for (Check check : job.inputChecks) {
      List<Object> statement = List.of(check.subject(), check.clause().statement());
      boolean heldBefore = batches.keySet().containsAll(check.tables()) && !Job.varies(check);
      SinkReport.Checked how = holding.get(statement);
      if (how == null) {
        how = settle(check, heldBefore ? suspects : null, open);
      }
      found.put(statement, how);
      outcome.checks.add(new Outcome.Settled(check, how));
    }
    Checker checker = new Checker(workspace, open);
    misfits.forEach(
        (table, breaches) ->
            checker.admit(table, new Loaded(inputs.feed(table).shown(), breaches)));
    checker.checkWhatIsThere();
    holding.putAll(found);
  }

  private SinkReport.Checked settle(Check check, @Nullable Suspects suspects, List<Check> open) {
    Table subject = check.subject();
    if (suspects != null
        && check.tables().stream().allMatch(table -> inputs.change(table) == BagChange.NONE)) {
      return SinkReport.Checked.UNAFFECTED;
    }
    if (Metadata.proves(check.clause(), subject, inputs.feed(subject).snapshot)) {
      return SinkReport.Checked.METADATA;
    }
    if (suspects == null) {
      open.add(check);
      return SinkReport.Checked.ALL_ROWS;
    }
    Optional<Bag> rows = suspects.of(check.clause(), subject);
    if (rows.isEmpty()) {
      open.add(check);
      return SinkReport.Checked.ALL_ROWS;
    }
    if (rows.get().isEmpty()) {
      return SinkReport.Checked.UNAFFECTED;
    }
    open.add(check.on(rows.get().table()));
    return SinkReport.Checked.CHANGED_ROWS;
  }
}
