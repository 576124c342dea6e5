package dev.surety.internal.report;

import dev.surety.RefreshReport;
import dev.surety.SinkReport;
import dev.surety.SinkReport.Action;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.source.ShortHash;
import dev.surety.internal.text.Escapes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Writes the report of a refresh, for a person and as JSON. */
public final class RefreshText {
  /** A version of plain files is a list of hashes, of which the start is enough to show. */
  private static final int LONGEST_VERSION = 20;

  private RefreshText() {}

  public static String of(SinkReport sink) {
    List<String> lines = new ArrayList<>(List.of(sink.model() + ": " + headline(sink)));
    sink.inputs().forEach(input -> lines.add(input.name() + ": " + versions(input)));
    for (SinkReport.Precondition each : sink.preconditions()) {
      if (each.checked() == SinkReport.Checked.METADATA) {
        lines.add(each.table() + ": metadata proves " + each.clause() + ", so no scan was needed");
      }
    }
    lines.addAll(sink.notes());
    return String.join("\n  ", Lists.map(lines, Escapes::visible)) + "\n";
  }

  private static String headline(SinkReport sink) {
    List<String> parts = new ArrayList<>();
    if (sink.groupsTouched() > 0 && sink.refusal().isEmpty()) {
      parts.add(TextReport.count(sink.groupsTouched(), "group") + " touched");
    }
    if (Set.of(Action.CHANGED, Action.RECOMPUTED, Action.REPLACED).contains(sink.action())) {
      parts.add(TextReport.count(sink.rowsWritten(), "row") + " written");
      parts.add(sink.rowsDeleted() + " deleted");
    }
    return label(sink.action()).replace('_', ' ')
        + sink.reason().map(reason -> ", since " + reason).orElse("")
        + (parts.isEmpty() ? "" : "; " + String.join(", ", parts));
  }

  private static String versions(SinkReport.Input input) {
    if (input.newestVersion().isEmpty()) {
      return "has no versions";
    }
    String newest = brief(input.newestVersion());
    String text =
        input
            .heldVersion()
            .filter(held -> !held.equals(input.newestVersion()))
            .map(held -> "version " + brief(held) + " to " + newest)
            .orElse("version " + newest);
    long commits = input.versionsBehind().orElse(0);
    return text
        + (commits > 0 ? " (" + TextReport.count(commits, "commit") + ")" : "")
        + (input.rowsInserted() + input.rowsDeleted() > 0
            ? ", "
                + TextReport.count(input.rowsInserted(), "row")
                + " inserted, "
                + input.rowsDeleted()
                + " deleted"
            : "");
  }

  private static String brief(String version) {
    return version.length() <= LONGEST_VERSION ? version : "#" + ShortHash.of(version, 8);
  }

  private static String label(Enum<?> value) {
    return Names.fold(value.name());
  }

  public static String json(RefreshReport report) {
    return JsonReport.ofValue(
        object(
            "project", report.project(), "sinks", Lists.map(report.sinks(), RefreshText::fields)));
  }

  private static Map<String, Object> fields(SinkReport sink) {
    return object(
        "model", sink.model(),
        "sink", sink.location(),
        "action", label(sink.action()),
        "reason", sink.reason(),
        "groups_touched", sink.groupsTouched(),
        "rows_written", sink.rowsWritten(),
        "rows_deleted", sink.rowsDeleted(),
        "inputs", Lists.map(sink.inputs(), RefreshText::fields),
        "preconditions", Lists.map(sink.preconditions(), RefreshText::fields),
        "notes", sink.notes(),
        "error", sink.refusal().map(Throwable::getMessage));
  }

  private static Map<String, Object> fields(SinkReport.Input input) {
    OptionalLong behind = input.versionsBehind();
    return object(
        "name", input.name(),
        "held", input.heldVersion(),
        "newest", input.newestVersion(),
        "behind", behind.stream().boxed().findFirst(),
        "rows_inserted", input.rowsInserted(),
        "rows_deleted", input.rowsDeleted());
  }

  private static Map<String, Object> fields(SinkReport.Precondition each) {
    return object("table", each.table(), "clause", each.clause(), "checked", label(each.checked()));
  }

  /** Names and values in turn. An empty optional is left out. */
  private static Map<String, Object> object(Object... fields) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < fields.length; i += 2) {
      String name = (String) fields[i];
      Object value = fields[i + 1];
      (value instanceof Optional ? (Optional<?>) value : Optional.of(value))
          .ifPresent(present -> object.put(name, present));
    }
    return object;
  }
}
