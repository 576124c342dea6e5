package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.project.ProjectSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * Sources and models with their verdicts, and what a run goes on from: a project, or all that a
 * node rests on. Immutable.
 */
public final class CheckedProject {
  @Nullable private final ProjectSpec spec;
  private final String zone;
  private final List<Diagnostic> errors;
  private final List<CheckedSource> sources;
  private final List<CheckedModel> models;
  private final List<String> notes;
  private final List<Stored> sinks;

  CheckedProject(
      @Nullable ProjectSpec spec,
      String zone,
      List<Diagnostic> errors,
      Collection<CheckedSource> sources,
      Collection<CheckedModel> models,
      Collection<String> notes) {
    this(spec, zone, errors, sources, models, notes, List.of());
  }

  private CheckedProject(
      @Nullable ProjectSpec spec,
      String zone,
      List<Diagnostic> errors,
      Collection<CheckedSource> sources,
      Collection<CheckedModel> models,
      Collection<String> notes,
      Collection<Stored> sinks) {
    this.sinks = List.copyOf(sinks);
    this.spec = spec;
    this.zone = zone;
    this.errors = List.copyOf(errors);
    this.sources = List.copyOf(sources);
    this.models = List.copyOf(models);
    this.notes = List.copyOf(notes);
  }

  /** A project that could not be read. */
  static CheckedProject broken(List<Diagnostic> errors) {
    return new CheckedProject(null, "UTC", errors, List.of(), List.of(), List.of());
  }

  /** One source, whose clauses name no other table. */
  public static CheckedProject of(Source source, @Nullable SourceData data, String zone) {
    CheckedSource only = new CheckedSource(source, () -> Optional.ofNullable(data), List.of());
    return new CheckedProject(null, zone, List.of(), List.of(only), List.of(), List.of());
  }

  /**
   * All that some pipelines hold, each source and model once.
   *
   * @throws BadInputException if two sources have one name, or the time zones differ
   */
  public static CheckedProject merge(List<CheckedProject> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    String zone = parts.isEmpty() ? "UTC" : parts.get(0).zone;
    Map<String, CheckedSource> sources = new LinkedHashMap<>();
    for (CheckedProject part : parts) {
      if (!part.zone.equals(zone)) {
        throw new BadInputException(
            "bad_value",
            "the inputs are in two time zones, " + zone + " and " + part.zone,
            null,
            "give every source the same one");
      }
      part.sources.forEach(
          source ->
              sources.merge(Names.fold(source.table().name()), source, CheckedSource::merged));
    }
    return new CheckedProject(
        null,
        zone,
        List.of(),
        sources.values(),
        new LinkedHashSet<>(Lists.flatMap(parts, CheckedProject::models)),
        new LinkedHashSet<>(Lists.flatMap(parts, CheckedProject::notes)),
        new LinkedHashSet<>(Lists.flatMap(parts, CheckedProject::sinks)));
  }

  /** One table with all that it reads, or that the clauses of those name. */
  public CheckedProject only(Table table) {
    Map<Table, List<Table>> dependencies = new HashMap<>();
    sources.forEach(source -> dependencies.put(source.table(), source.dependencies()));
    models.forEach(model -> dependencies.put(model.table(), model.dependencies()));
    Set<Table> kept = new HashSet<>();
    Deque<Table> pending = new ArrayDeque<>(List.of(table));
    while (!pending.isEmpty()) {
      Table next = pending.pop();
      if (kept.add(next)) {
        pending.addAll(dependencies.getOrDefault(next, List.of()));
      }
    }
    return new CheckedProject(
        spec,
        zone,
        errors,
        Lists.filter(sources, source -> kept.contains(source.table())),
        Lists.filter(models, model -> kept.contains(model.table())),
        notes,
        Lists.filter(sinks, sink -> kept.contains(sink.table())));
  }

  /**
   * With other rows for those sources that have an entry in {@code data}, and with no sinks, which
   * such rows must never reach.
   */
  public CheckedProject withData(Map<Table, SourceData> data) {
    return withSources(
            source -> {
              SourceData rows = data.get(source.table());
              return rows == null ? source : source.withData(rows);
            })
        .withSinks(List.of());
  }

  /** With these sinks in place of its own. */
  public CheckedProject withSinks(List<Stored> others) {
    return new CheckedProject(spec, zone, errors, sources, models, notes, others);
  }

  CheckedProject withModels(UnaryOperator<CheckedModel> change) {
    return new CheckedProject(spec, zone, errors, sources, Lists.map(models, change), notes, sinks);
  }

  public List<Stored> sinks() {
    return sinks;
  }

  CheckedProject withSources(UnaryOperator<CheckedSource> change) {
    return new CheckedProject(spec, zone, errors, Lists.map(sources, change), models, notes, sinks);
  }

  CheckedProject withModel(CheckedModel model, List<String> moreNotes) {
    return new CheckedProject(
        null,
        zone,
        errors,
        sources,
        Lists.concat(models, List.of(model)),
        new LinkedHashSet<>(Lists.concat(notes, moreNotes)),
        sinks);
  }

  CheckedProject withErrors(List<Diagnostic> more) {
    return new CheckedProject(
        spec, zone, Lists.concat(errors, more), sources, models, notes, sinks);
  }

  /** The project that was checked, if this came from a project file that could be read. */
  public ProjectSpec spec() {
    return requireNonNull(spec);
  }

  public String zone() {
    return zone;
  }

  /** The mistakes outside the models. */
  public List<Diagnostic> errors() {
    return errors;
  }

  public List<Source> sources() {
    return Lists.map(sources, CheckedSource::source);
  }

  List<CheckedSource> checkedSources() {
    return sources;
  }

  /** The rows of one source, if it has any. */
  public Optional<SourceData> data(Table table) {
    return sources.stream()
        .filter(source -> source.table() == table)
        .findFirst()
        .flatMap(CheckedSource::data);
  }

  /** The rows of each source that has any. */
  public Map<Table, SourceData> data() {
    Map<Table, SourceData> data = new HashMap<>();
    sources.forEach(source -> source.data().ifPresent(rows -> data.put(source.table(), rows)));
    return data;
  }

  /**
   * What a run checks rather than proves, by table: the sources' own clauses, what models require
   * of sources, and the inferred preconditions that they assume.
   */
  public Map<Table, List<Clause>> preconditions() {
    Map<Table, List<Clause>> all = new LinkedHashMap<>();
    sources.forEach(source -> all.put(source.table(), new ArrayList<>(source.source().requires())));
    Set<Table> assumable = Set.copyOf(all.keySet());
    for (CheckedModel model : models) {
      model
          .result()
          .model()
          .requires()
          .forEach(
              (table, clauses) -> {
                if (assumable.contains(table)) {
                  requireNonNull(all.get(table)).addAll(clauses);
                }
              });
      model
          .result()
          .safety()
          .assumed()
          .forEach(
              (table, clauses) ->
                  all.computeIfAbsent(table, unused -> new ArrayList<>()).addAll(clauses));
    }
    all.replaceAll((table, clauses) -> CheckedSource.distinct(clauses));
    return all;
  }

  /** Each after those that it reads. */
  public List<CheckedModel> models() {
    return models;
  }

  public CheckedModel model(Table table) {
    return models.stream().filter(model -> model.table() == table).findFirst().orElseThrow();
  }

  /** The sources, and then the models. */
  public List<Table> tables() {
    return Lists.concat(
        Lists.map(sources, CheckedSource::table), Lists.map(models, CheckedModel::table));
  }

  public List<String> notes() {
    return notes;
  }

  /** This lineage, without the errors of the project's sources if nothing in it has one. */
  public CheckedProject withoutUnrelatedErrors() {
    boolean sound =
        sources.stream().noneMatch(CheckedSource::isInvalid)
            && models.stream().allMatch(model -> model.errors().isEmpty());
    return sound ? new CheckedProject(spec, zone, List.of(), sources, models, notes, sinks) : this;
  }
}
