package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.prove.Certificates;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.internal.project.Constants;
import dev.surety.internal.project.Locations;
import dev.surety.internal.project.ProjectSpec;
import dev.surety.internal.project.SinkSpec;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.StoredMacros;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** Takes a project from its files to its verdicts. No mistake in one model stops another. */
public final class ProjectChecker {
  private final ProjectSpec project;
  private final Toolbox tools;

  private ProjectChecker(ProjectSpec project, Toolbox tools) {
    this.project = project;
    this.tools = tools;
  }

  /**
   * Checks a project. Every error is in the result.
   *
   * @param only the model to check, with what it depends on, or null for all
   * @param certificates the folder for the proofs, if they are wanted
   */
  public static CheckedProject check(
      Supplier<ProjectSpec> project, @Nullable String only, @Nullable Path certificates) {
    try {
      ProjectSpec spec = project.get();
      return Toolbox.use(tools -> new ProjectChecker(spec, tools).check(only, certificates));
    } catch (BadInputException e) {
      return CheckedProject.broken(e.errors());
    } catch (RuntimeException e) {
      return CheckedProject.broken(List.of(Diagnostics.internal(e, null)));
    }
  }

  private CheckedProject check(@Nullable String only, @Nullable Path certificates) {
    tools.solver().forget();
    Optional<DatabaseTables> database = Optional.ofNullable(project.database()).map(this::open);
    Constants constants =
        project
            .constants()
            .withMacros(database.map(DatabaseTables::macros).orElse(StoredMacros.NONE));
    List<SourceDraft> sources =
        new SourceBinder(project, tools.reader())
            .bind(database.map(DatabaseTables::sources).orElse(List.of()));
    List<ModelDraft> models = Lists.map(project.models(), ModelDraft::new);
    Namespace namespace = new Namespace(constants, Lists.concat(sources, models));
    Collection<Draft> roots = only == null ? namespace.drafts() : List.of(select(models, only));
    models.forEach(new QueryBinder(namespace, tools.reader())::bind);
    ContractBinder contracts = new ContractBinder(namespace, tools.reader());
    sources.forEach(contracts::bind);
    models.forEach(contracts::bind);

    List<Draft> order = DependencyOrder.of(roots, namespace);
    List<CheckedSource> typed = new ArrayList<>();
    List<Diagnostic> errors = new ArrayList<>();
    for (SourceDraft source : ofKind(SourceDraft.class, order)) {
      errors.addAll(Lists.filter(source.errors, error -> !error.unsupported()));
      if (source.table != null) {
        SourceSpec entry = source.spec;
        ProjectSpec spec = project;
        typed.add(source.checked(() -> SourceFiles.of(spec, entry)));
      }
    }
    List<ModelDraft> chosen = ofKind(ModelDraft.class, order);
    Certificates proofs =
        certificates == null
            ? null
            : new CertificateFolder(certificates, Lists.map(chosen, model -> model.name.text()));
    Map<ModelDraft, CheckedModel> checked = new ConcurrentHashMap<>();
    Set<String> notes = new ConcurrentSkipListSet<>();
    new Batches(order, namespace)
        .forEach(
            tools,
            (batch, box) -> {
              ContractBinder clauses =
                  box == tools ? contracts : new ContractBinder(namespace, box.reader());
              ModelProver prover =
                  new ModelProver(
                      new Verifier(
                          Lists.map(typed, CheckedSource::source),
                          new Tools(box.solver(), clauses, box.replay(), proofs)));
              batch.forEach(model -> checked.put(model, prover.prove(model)));
              notes.addAll(box.notes(Lists.map(batch, checked::get)));
            });
    List<Stored> sinks = new ArrayList<>();
    for (ModelDraft model : chosen) {
      SinkSpec sink = model.sink;
      if (sink != null) {
        sinks.add(
            new Stored(requireNonNull(checked.get(model)).table(), sink.place(), sink.location()));
      }
    }
    return new CheckedProject(
            project,
            project.timezone(),
            errors,
            typed,
            Lists.map(chosen, checked::get),
            List.copyOf(notes))
        .withSinks(sinks);
  }

  private DatabaseTables open(Snippet location) {
    return new DatabaseTables(
        project.folder().resolve(Locations.expand(location)), location, project.timezone());
  }

  private static Draft select(List<ModelDraft> models, String name) {
    return models.stream()
        .filter(model -> Names.fold(model.name.text()).equals(Names.fold(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "unknown_model",
                    "the project has no model " + name,
                    null,
                    Diagnostics.didYouMean(name, Lists.map(models, model -> model.name.text()))));
  }

  private static <T extends Draft> List<T> ofKind(Class<T> kind, List<Draft> drafts) {
    return Lists.map(Lists.filter(drafts, kind::isInstance), kind::cast);
  }
}
