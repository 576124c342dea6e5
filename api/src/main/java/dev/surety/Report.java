package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.report.JsonReport;
import dev.surety.internal.report.TextReport;
import dev.surety.internal.text.Diagnostics;
import java.util.List;
import java.util.NoSuchElementException;

/** What Surety says of a project. It is immutable, and holds no native resource. */
public final class Report {
  private final String project;
  private final List<Diagnostic> errors;
  private final List<ModelReport> models;
  private final List<String> notes;

  Report(String project, CheckedProject checked) {
    this.project = project;
    this.errors = checked.errors();
    this.models = Lists.map(checked.models(), ModelReport::new);
    this.notes = checked.notes();
  }

  /** The project's folder, as it was given. */
  public String project() {
    return project;
  }

  /** The mistakes that belong to no one model, such as broken YAML. */
  public List<Diagnostic> errors() {
    return errors;
  }

  /** The models, each after those that it reads. */
  public List<ModelReport> models() {
    return models;
  }

  /**
   * The model of this name.
   *
   * @throws NoSuchElementException if the report has none
   */
  public ModelReport model(String name) {
    return models.stream()
        .filter(model -> Names.fold(model.name()).equals(Names.fold(name)))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("the report has no model " + name));
  }

  /** What limited this check on this machine, such as a missing solver. */
  public List<String> notes() {
    return notes;
  }

  /** Whether there is no error and every model is proved. */
  public boolean proved() {
    return errors.isEmpty()
        && models.stream().allMatch(model -> model.status() == ModelReport.Status.PROVED);
  }

  /** Whether there is no error and every model is {@link ModelReport#accepted()}. */
  public boolean accepted() {
    return errors.isEmpty() && models.stream().allMatch(ModelReport::accepted);
  }

  /** Whether the project or one of its models has a mistake. */
  public boolean invalid() {
    return !errors.stream().allMatch(Diagnostic::unsupported)
        || models.stream().anyMatch(model -> model.status() == ModelReport.Status.INVALID);
  }

  /** Whether a fault in Surety itself kept it from checking something. */
  public boolean failed() {
    return Lists.concat(errors, Lists.flatMap(models, ModelReport::errors)).stream()
        .anyMatch(error -> error.code().equals(Diagnostics.INTERNAL));
  }

  /** The report as one line of JSON. */
  public String toJson() {
    return JsonReport.of(this);
  }

  /** The report for a person: verdicts, column facts and diagnostics. */
  public String toText() {
    return TextReport.full(this);
  }

  /** The errors, warnings and notes for a person; empty if there is none. */
  public String diagnosticsText() {
    return TextReport.diagnostics(this);
  }

  @Override
  public String toString() {
    return toText();
  }
}
