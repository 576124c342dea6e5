package dev.surety;

import static java.util.Objects.requireNonNull;

import dev.surety.core.contract.Model;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.internal.check.CheckedModel;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.DeepStack;
import dev.surety.internal.check.SourceFiles;
import dev.surety.internal.report.PlanText;
import dev.surety.internal.report.TextReport;
import dev.surety.internal.run.Runner;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One checked model, which is to be run, explained or written as SQL. */
final class Target {
  private final CheckedProject checked;
  private final Report report;
  private final ModelReport verdicts;
  private final Model model;

  /** Refuses a model that is, or depends on what is, invalid or unsupported. */
  Target(String folder, CheckedProject checked, String name) {
    this.checked = checked;
    this.report = new Report(folder, checked);
    List<Diagnostic> errors =
        Lists.concat(report.errors(), Lists.flatMap(report.models(), ModelReport::errors));
    if (report.failed()) {
      throw new IllegalStateException(TextReport.errors(folder, errors));
    }
    if (report.invalid()) {
      throw new BadInputException(folder, errors);
    }
    this.verdicts = report.model(name);
    this.model = checked.models().get(report.models().indexOf(verdicts)).result().model();
    if (model.plan() == null) {
      throw new UnsupportedException(folder, errors);
    }
  }

  /** Refuses a model that may not run, or depends on one. */
  Target accepted(boolean unverified) {
    List<Diagnostic> errors = Lists.flatMap(report.models(), ModelReport::errors);
    if (!errors.isEmpty()) {
      throw new UnsupportedException(report.project(), errors);
    }
    List<ModelReport> refused = Lists.filter(report.models(), each -> !each.accepted());
    if (unverified || refused.isEmpty()) {
      return this;
    }
    String summary =
        "not proved: "
            + String.join(", ", Lists.map(refused, ModelReport::name))
            + "; mend that, or go on with --unverified";
    boolean brokenLink =
        Lists.flatMap(refused, ModelReport::requires).stream()
            .anyMatch(link -> link.verdict() != Verdict.PROVED);
    throw brokenLink
        ? new CompositionException(summary, report)
        : new VerificationException(summary, report);
  }

  Result run(boolean unverified) {
    try {
      Runner runner =
          new Runner(
              Lists.map(checked.models(), CheckedModel::result),
              checked.sources(),
              SourceFiles.of(checked.spec(), checked.sources()),
              checked.spec().timezone());
      return new Result(
          report, verdicts, DeepStack.call(() -> runner.run(model.table(), unverified)));
    } catch (BadInputException e) {
      throw new BadInputException(report.project(), e.errors());
    } catch (RunException e) {
      throw translate(e);
    }
  }

  private RuntimeException translate(RunException refusal) {
    String message = String.valueOf(refusal.getMessage());
    switch (refusal.kind()) {
      case NOT_PROVED:
        return new VerificationException(message, report);
      case UNSUPPORTED:
        return new UnsupportedException(
            "", List.of(new Diagnostic(PlanException.UNSUPPORTED, message, null, null)));
      case BAD_INPUT:
        return new BadInputException("bad_data_file", message, null, null);
      case DATA_REFUSED:
        return refusal.breaches().isEmpty()
            ? new PreconditionException(new Diagnostic("data_refused", message, null, null))
            : new PreconditionException(
                Lists.map(refusal.breaches(), PreconditionException.Violation::new));
      case RAISED:
        return new PreconditionException(new Diagnostic("raised", message, null, null));
      default:
        return refusal;
    }
  }

  String explain() {
    return TextReport.summary(verdicts)
        + "plan:\n"
        + DeepStack.call(() -> PlanText.of(requireNonNull(model.plan())))
        + TextReport.given(checked.sources(), Lists.map(checked.models(), CheckedModel::result));
  }

  String sql() {
    Map<Table, Input> upstream = new HashMap<>();
    for (CheckedModel each : checked.models()) {
      Model input = each.result().model();
      upstream.put(input.table(), Input.model(requireNonNull(input.plan())));
    }
    SqlWriter writer = SqlWriter.duckDb().withTimeZone(checked.spec().timezone());
    return DeepStack.call(
        () ->
            writer
                .query(
                    requireNonNull(model.plan()),
                    table -> upstream.getOrDefault(table, relation(table)))
                .script());
  }

  /** A source's name may be qualified, as raw.orders. */
  private static Input relation(Table source) {
    return Input.relation(
        String.join(".", Lists.map(List.of(source.name().split("\\.")), Names::quote)));
  }
}
