package dev.surety;

import static java.util.Objects.requireNonNull;

import dev.surety.core.contract.Model;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.run.ArrowExport;
import dev.surety.internal.check.CheckedModel;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.DeepStack;
import dev.surety.internal.refresh.Job;
import dev.surety.internal.report.PlanText;
import dev.surety.internal.report.TextReport;
import dev.surety.internal.run.Mode;
import dev.surety.internal.run.Runner;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One checked model, which is to be run, explained or written as SQL. */
final class Target {
  private final CheckedProject checked;
  private final Report report;
  private final ModelReport verdicts;
  private final Model model;

  /** Refuses a model that has no plan. {@code report} is that of {@code checked}, and is valid. */
  Target(Report report, CheckedProject checked, ModelReport verdicts) {
    this.checked = checked;
    this.report = report;
    this.verdicts = verdicts;
    this.model = verdicts.model();
    if (model.plan() == null) {
      throw new UnsupportedException(report.project(), report.allErrors());
    }
  }

  /** Refuses a model that may not run, or depends on one. */
  Target accepted(Mode mode) {
    List<Diagnostic> errors = Lists.flatMap(report.models(), ModelReport::errors);
    if (!errors.isEmpty()) {
      throw new UnsupportedException(report.project(), errors);
    }
    List<ModelReport> refused = Lists.filter(report.models(), each -> !each.accepted());
    if (mode == Mode.UNVERIFIED || refused.isEmpty()) {
      return this;
    }
    String summary =
        "not proved: "
            + String.join(", ", Lists.map(refused, ModelReport::name))
            + (report.project().isEmpty() ? "" : "; mend that, or go on with --unverified");
    List<CompositionException.Link> broken =
        Lists.flatMap(refused, CompositionException.Link::broken);
    throw broken.isEmpty()
        ? new VerificationException(summary, report)
        : new CompositionException(summary, report, broken);
  }

  Node node() {
    return new Node(checked, model.table());
  }

  Result run(Mode mode) {
    return new Result(report, verdicts, running(runner -> runner.run(model.table(), mode)));
  }

  ArrowExport export(Object allocator) {
    return running(runner -> runner.export(model.table(), Mode.VERIFIED, allocator));
  }

  private <T> T running(Function<Runner, T> run) {
    try {
      Runner runner =
          new Runner(
              Lists.map(checked.models(), CheckedModel::result),
              checked.sources(),
              checked.data(),
              checked.zone());
      return DeepStack.call(() -> run.apply(runner));
    } catch (BadInputException e) {
      throw new BadInputException(report.project(), e.errors());
    } catch (RunException e) {
      throw translate(e, report);
    }
  }

  /** The API's exception for a refusal; the refusal itself if it is Surety's own fault. */
  static RuntimeException translate(RunException refusal, Report report) {
    String message = String.valueOf(refusal.getMessage());
    switch (refusal.kind()) {
      case NOT_PROVED:
        return new VerificationException(message, report);
      case UNSUPPORTED:
        return new UnsupportedException(
            "", List.of(new Diagnostic(PlanException.UNSUPPORTED, message, null, null)));
      case BAD_INPUT:
        RuntimeException bad = new BadInputException("bad_data_file", message, null, null);
        bad.initCause(refusal.getCause());
        return bad;
      case DATA_REFUSED:
        return refusal.breaches().isEmpty()
            ? new PreconditionException(new Diagnostic("data_refused", message, null, null))
            : new PreconditionException(
                Lists.map(refusal.breaches(), PreconditionException.Violation::new));
      case RAISED:
        return new PreconditionException(new Diagnostic("raised", message, null, null));
      case SINK_REFUSED:
      case CONFLICT:
      case WRITE_FAILED:
      case COMMIT_UNKNOWN:
        RuntimeException failed =
            new SinkException(
                "",
                List.of(new Diagnostic(Names.fold(refusal.kind().name()), message, null, null)));
        failed.initCause(refusal.getCause());
        return failed;
      default:
        return refusal;
    }
  }

  String explain() {
    return TextReport.summary(verdicts)
        + "plan:\n"
        + DeepStack.call(() -> PlanText.of(requireNonNull(model.plan())))
        + TextReport.given(checked.sources(), Lists.map(checked.models(), CheckedModel::result))
        + (report.accepted()
            ? "refresh: " + DeepStack.call(() -> new Job(checked, model.table()).strategy()) + "\n"
            : "");
  }

  String sql() {
    Map<Table, Input> upstream = new HashMap<>();
    for (CheckedModel each : checked.models()) {
      Model input = each.result().model();
      upstream.put(input.table(), Input.model(requireNonNull(input.plan())));
    }
    SqlWriter writer = SqlWriter.duckDb().withTimeZone(checked.zone());
    return DeepStack.call(
        () ->
            writer
                .query(
                    requireNonNull(model.plan()),
                    table ->
                        upstream.getOrDefault(
                            table, Input.relation(Names.quoteQualified(table.name()))))
                .script());
  }
}
