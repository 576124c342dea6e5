package dev.surety.internal.run;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Result;
import dev.surety.core.engine.RunException;
import dev.surety.core.engine.Workspace;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ModelResult;
import dev.surety.duckdb.run.ArrowExport;
import dev.surety.duckdb.run.DuckDbWorkspace;
import dev.surety.duckdb.source.SourceData;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Runs a model: refuses what is not proved, checks every precondition of its lineage on the data,
 * and then computes the checked plans.
 */
public final class Runner {
  private final List<ModelResult> models;
  private final List<Source> sources;
  private final Map<Table, SourceData> data;
  private final String zone;

  /**
   * Of the models and sources, a run touches only those that its model reads, and those that their
   * clauses name.
   *
   * @param models the verdicts on the models, in any order
   * @param data the rows of each source that has any
   * @param zone the project's time zone
   */
  public Runner(
      List<ModelResult> models, List<Source> sources, Map<Table, SourceData> data, String zone) {
    this.models = List.copyOf(models);
    this.sources = List.copyOf(sources);
    this.data = Map.copyOf(data);
    this.zone = zone;
  }

  /**
   * The rows of a model, which the caller must close.
   *
   * @throws RunException if the run is refused or raises
   */
  public Result run(Table model, Mode mode) {
    return run(model, mode, Set.of(model), workspace -> workspace.result(model));
  }

  /**
   * As {@link #run}, but the rows go straight to Arrow, and are stored only if they must be
   * checked.
   */
  public ArrowExport export(Table model, Mode mode, Object allocator) {
    return run(model, mode, Set.of(), workspace -> workspace.export(model, allocator));
  }

  private <T> T run(Table model, Mode mode, Set<Table> kept, Function<DuckDbWorkspace, T> handOut) {
    Lineage lineage = new Lineage(model, models, sources, Set.of(), mode);
    DuckDbWorkspace workspace = DuckDbWorkspace.open(data, zone);
    try {
      compute(lineage, kept, workspace);
      return handOut.apply(workspace);
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
  }

  private static void compute(Lineage lineage, Set<Table> kept, Workspace workspace) {
    Checker checker = new Checker(workspace, lineage.checks());
    Set<Column> needed = NeededColumns.of(lineage.plans().values(), lineage.checks());
    for (Source source : lineage.sources()) {
      checker.admit(source.table(), workspace.load(source, needed));
    }
    checker.compute(lineage, kept);
  }
}
