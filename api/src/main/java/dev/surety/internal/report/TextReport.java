package dev.surety.internal.report;

import dev.surety.ClauseReport;
import dev.surety.Diagnostic;
import dev.surety.ModelReport;
import dev.surety.Report;
import dev.surety.Rows;
import dev.surety.Verdict;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Breach;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ModelResult;
import dev.surety.internal.text.Escapes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Writes a report for a person. */
public final class TextReport {
  private TextReport() {}

  /** Each model's verdicts, columns and diagnostics, and then a count. */
  public static String full(Report report) {
    StringBuilder text = new StringBuilder(messages(report.project(), report.errors()));
    for (ModelReport model : report.models()) {
      text.append(summary(model)).append(ModelMessages.of(report.project(), model));
    }
    if (report.models().isEmpty() && !report.errors().isEmpty()) {
      return text.toString().stripTrailing() + "\n";
    }
    long proved =
        report.models().stream().filter(each -> each.status() == ModelReport.Status.PROVED).count();
    return text + (proved + " of " + count(report.models().size(), "model") + " proved\n");
  }

  /** The diagnostics and notes alone. */
  public static String diagnostics(Report report) {
    return messages(report.project(), report.errors())
        + String.join(
            "", Lists.map(report.models(), model -> ModelMessages.of(report.project(), model)))
        + String.join("", Lists.map(report.notes(), note -> "note: " + note + "\n"));
  }

  /** Errors in the project in {@code folder}, as the message of an exception. */
  public static String errors(String folder, List<Diagnostic> errors) {
    return messages(folder, errors).stripTrailing();
  }

  private static String messages(String folder, List<Diagnostic> errors) {
    return String.join(
        "", Lists.map(errors, error -> Message.of("error", folder, error).toString()));
  }

  /** Why a run refused its data. */
  public static String breach(Breach breach, Rows sample) {
    String code =
        breach.role() == Breach.Role.TYPE
            ? "broken_type"
            : "broken_" + Names.fold(breach.role().name());
    Message message = new Message("error", code, breach.summary(), "", Optional.empty());
    breach.details().forEach(message::note);
    if (breach.role() == Breach.Role.NEEDS) {
      message.note("the model could raise without this inferred precondition");
    }
    if (!sample.cells().isEmpty()) {
      message.table("for example", sample, Set.of());
    }
    return message.toString();
  }

  /** One model's verdicts, and what is known of its output. */
  public static String summary(ModelReport model) {
    StringBuilder text = new StringBuilder(Escapes.visible(model.name()));
    text.append(": ").append(model.status().label().replace('_', ' '));
    if (model.accepted() && model.status() != ModelReport.Status.PROVED) {
      text.append(", but on_unproved lets it run");
    }
    text.append('\n');
    if (model.status() == ModelReport.Status.INVALID) {
      return text + "\n";
    }
    section(text, verdicts(model));
    section(
        text,
        Lists.map(
            model.columns(),
            column -> List.of(column.name(), column.type(), String.join("; ", column.facts()))));
    section(
        text,
        Lists.concat(
            Lists.map(
                model.keys(),
                key -> List.of("key", key.isEmpty() ? "at most one row" : String.join(", ", key))),
            Lists.map(model.assumptions(), assumption -> List.of("assumes", assumption))));
    return text.toString();
  }

  /** The preconditions of some sources and models, stated and assumed, by table. */
  public static String given(List<Source> sources, List<ModelResult> models) {
    Set<List<String>> lines = new LinkedHashSet<>();
    BiConsumer<Table, List<Clause>> add =
        (table, clauses) ->
            clauses.forEach(clause -> lines.add(List.of(table.name(), clause.text())));
    sources.forEach(source -> add.accept(source.table(), source.requires()));
    for (ModelResult result : models) {
      result.model().requires().forEach(add);
      result.safety().assumed().forEach(add);
    }
    StringBuilder text = new StringBuilder(lines.isEmpty() ? "" : "\npreconditions:\n");
    section(text, List.copyOf(lines));
    return text.toString().replaceFirst("\n\n$", "\n");
  }

  /** One line for each of a model's verdicts. */
  public static String verdictLines(ModelReport model) {
    return String.join("\n", TextTable.align(verdicts(model), "  ")) + "\n";
  }

  private static List<List<String>> verdicts(ModelReport model) {
    List<List<String>> lines = new ArrayList<>();
    for (ClauseReport link : model.requires()) {
      lines.add(
          List.of(link.verdict().label(), "requires of " + link.subject() + ": " + link.clause()));
    }
    model.ensures().forEach(each -> lines.add(List.of(each.verdict().label(), each.clause())));
    boolean given = model.safety() == Verdict.PROVED && !model.needs().isEmpty();
    lines.add(
        List.of(
            model.safety().label(),
            given ? "cannot raise, given what a run checks" : "cannot raise"));
    return lines;
  }

  private static void section(StringBuilder text, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      TextTable.align(rows, "  ").forEach(line -> text.append("  ").append(line).append('\n'));
      text.append('\n');
    }
  }

  /** Such as "1 model" or "2 models". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
