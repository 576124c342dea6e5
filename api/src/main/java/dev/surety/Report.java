package dev.surety;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.ConnectionSource;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.report.JsonReport;
import dev.surety.internal.report.TextReport;
import dev.surety.internal.run.Mode;
import dev.surety.internal.text.Diagnostics;
import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import javax.annotation.Nullable;

/**
 * What Surety says of a project, a pipeline or one query. It calls each step or query a model. It
 * is immutable, and holds no native resource.
 */
public final class Report {
  private final String project;
  private final List<Diagnostic> errors;
  private final List<ModelReport> models;
  private final CheckedProject checked;
  @Nullable private final Table subject;

  Report(String project, CheckedProject checked) {
    this(project, checked, null);
  }

  /** A report whose {@link #model()} is {@code subject}. */
  Report(String project, CheckedProject checked, @Nullable Table subject) {
    this.project = project;
    this.errors = checked.errors();
    this.models = Lists.map(checked.models(), ModelReport::new);
    this.checked = checked;
    this.subject = subject;
  }

  /** The project's folder, as it was given; empty for what is written in Java. */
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
   * The model that the report is about: the query that was verified, a node's own step, or the only
   * model of a project.
   *
   * @throws NoSuchElementException if there is no one such model
   */
  public ModelReport model() {
    return models.stream()
        .filter(model -> subject == null ? models.size() == 1 : model.table() == subject)
        .findFirst()
        .orElseThrow(
            () ->
                new NoSuchElementException(
                    "the report is about "
                        + TextReport.count(models.size(), "model")
                        + ", not about one"));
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
    return checked.notes();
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
    return allErrors().stream().anyMatch(error -> error.code().equals(Diagnostics.INTERNAL));
  }

  /**
   * Computes its {@link #model()} from the tables or views that have its sources' names on a DuckDB
   * connection. Their rows are copied, checked against the declared types and the preconditions,
   * and only then computed on. The connection is left open and unchanged; it must be allowed to
   * write a temporary file.
   *
   * @throws VerificationException if it is not proved, and its settings do not let it through
   * @throws PreconditionException if the data is refused
   * @throws BadInputException if a table or a column is missing
   */
  public Result run(Connection tables) {
    return on(tables).accepted(Mode.VERIFIED).run(Mode.VERIFIED);
  }

  /** As {@link #run}, even if it is not proved. Preconditions are checked all the same. */
  public Result runUnverified(Connection tables) {
    return on(tables).accepted(Mode.UNVERIFIED).run(Mode.UNVERIFIED);
  }

  private Target on(Connection tables) {
    SourceData rows = new ConnectionSource(requireNonNull(tables));
    Map<Table, SourceData> data = new HashMap<>();
    checked.sources().forEach(source -> data.put(source.table(), rows));
    return new Report(project, checked.withData(data), subject).target();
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

  /** This report, unless it tells of a mistake or of a fault in Surety, which is thrown. */
  Report valid() {
    if (failed()) {
      throw new IllegalStateException(TextReport.errors(project, allErrors()));
    }
    if (invalid()) {
      throw new BadInputException(project, allErrors());
    }
    return this;
  }

  List<Diagnostic> allErrors() {
    return Lists.concat(errors, Lists.flatMap(models, ModelReport::errors));
  }

  /** Its {@link #model()}, to be run. */
  Target target() {
    return new Target(valid(), checked, model());
  }

  /** The model of this name, to be run. */
  Target target(String name) {
    return new Target(valid(), checked, model(name));
  }
}
