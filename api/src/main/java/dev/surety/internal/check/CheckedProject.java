package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.Diagnostic;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.internal.project.ProjectSpec;
import java.util.List;
import javax.annotation.Nullable;

/** The outcome of a check, with what a run goes on from. */
public final class CheckedProject {
  @Nullable private final ProjectSpec spec;
  private final List<Diagnostic> errors;
  private final List<Source> sources;
  private final List<CheckedModel> models;
  private final List<String> notes;

  CheckedProject(
      @Nullable ProjectSpec spec,
      List<Diagnostic> errors,
      List<Source> sources,
      List<CheckedModel> models,
      List<String> notes) {
    this.spec = spec;
    this.errors = List.copyOf(errors);
    this.sources = List.copyOf(sources);
    this.models = List.copyOf(models);
    this.notes = List.copyOf(notes);
  }

  /** A project that could not be read. */
  static CheckedProject broken(List<Diagnostic> errors) {
    return new CheckedProject(null, errors, List.of(), List.of(), List.of());
  }

  CheckedProject withErrors(List<Diagnostic> more) {
    return new CheckedProject(spec, Lists.concat(errors, more), sources, models, notes);
  }

  /** What was checked. A project that has models has this too. */
  public ProjectSpec spec() {
    return requireNonNull(spec);
  }

  /** The mistakes outside the models. */
  public List<Diagnostic> errors() {
    return errors;
  }

  public List<Source> sources() {
    return sources;
  }

  /** Each after those that it reads. */
  public List<CheckedModel> models() {
    return models;
  }

  public List<String> notes() {
    return notes;
  }
}
