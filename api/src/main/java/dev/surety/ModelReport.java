package dev.surety;

import dev.surety.core.contract.Model;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.internal.check.CheckedModel;
import dev.surety.internal.report.TextReport;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Everything that Surety says of one model. */
public final class ModelReport {
  /** How a model fared. */
  public enum Status {
    /** Safety, every {@code ensures} and every link to another model are proved. */
    PROVED,
    /** One of those is refuted or unknown. */
    NOT_PROVED,
    /** It is valid, but uses something that Surety cannot handle. */
    UNSUPPORTED,
    /** Its SQL or its contract has a mistake. */
    INVALID;

    /** The name in reports. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final CheckedModel checked;
  private final ModelResult result;

  ModelReport(CheckedModel checked) {
    this.checked = checked;
    this.result = checked.result();
  }

  /** The model's name. */
  public String name() {
    return result.model().table().name();
  }

  /** How it fared. */
  public Status status() {
    if (errors().stream().anyMatch(Diagnostic::isMistake)) {
      return Status.INVALID;
    }
    if (errors().stream().anyMatch(Diagnostic::unsupported)) {
      return Status.UNSUPPORTED;
    }
    return result.proved() && errors().isEmpty() ? Status.PROVED : Status.NOT_PROVED;
  }

  /** Whether it may run: it is proved, or {@code on_unproved} lets the rest through. */
  public boolean accepted() {
    return checked.accepted();
  }

  /** Why it is invalid or unsupported. */
  public List<Diagnostic> errors() {
    return checked.errors();
  }

  /** The verdict on each {@code ensures}, in the order written. */
  public List<ClauseReport> ensures() {
    return clauses(result.ensures());
  }

  /** The verdict on each precondition that it puts on another model. */
  public List<ClauseReport> requires() {
    return clauses(result.requires());
  }

  /** Whether it cannot raise. */
  public Verdict safety() {
    return Verdict.of(result.safety().verdict());
  }

  /** The places where it may raise. */
  public List<Hazard> hazards() {
    return Lists.map(
        result.safety().hazards(),
        hazard -> new Hazard(hazard, checked.locate(hazard.position()), result.model().policy()));
  }

  /** Preconditions, by table, that rule out its hazards. */
  public Map<String, List<String>> needs() {
    return ByTable.texts(result.safety().needs());
  }

  /** What is legal but probably not meant. Warnings never decide {@link #accepted()}. */
  public List<Diagnostic> warnings() {
    return checked.warnings();
  }

  /** The output columns. None if the SQL could not be typed. */
  public List<ColumnReport> columns() {
    return Lists.map(
        result.model().table().columns(),
        column -> new ColumnReport(column, result.facts().getOrDefault(column, List.of())));
  }

  /** The sets of output columns that are proved unique. An empty one means at most one row. */
  public List<List<String>> keys() {
    return Lists.map(result.keys(), key -> Lists.map(key, Column::name));
  }

  /** What the verdicts take on trust, such as that an unknown function does not raise. */
  public List<String> assumptions() {
    return result.assumptions();
  }

  /** One line for each verdict. */
  @Override
  public String toString() {
    return TextReport.verdictLines(this);
  }

  Table table() {
    return checked.table();
  }

  Model model() {
    return result.model();
  }

  private List<ClauseReport> clauses(List<ClauseResult> results) {
    return Lists.map(results, each -> new ClauseReport(each, checked.locate(each.clause())));
  }
}
