package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.UnsupportedException;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Verified;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.Verdict;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.version.SinkData;
import dev.surety.duckdb.version.Versioned;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.project.Contract;
import dev.surety.internal.text.Snippet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Whether a sink can keep a model: its rows must be deterministic, and its types must fit. */
public final class Storability {
  public static final String NOT_DETERMINISTIC = "not_deterministic";

  private Storability() {}

  /** The project, in which a model that its sink refuses has that among its errors. */
  public static CheckedProject noted(CheckedProject project) {
    Map<Table, List<Diagnostic>> found = new HashMap<>();
    Map<String, Table> labels = new HashMap<>();
    for (Stored stored : project.sinks()) {
      List<Diagnostic> errors = found.computeIfAbsent(stored.table(), unused -> new ArrayList<>());
      try {
        errors.addAll(refusals(project, stored));
        Table other = labels.putIfAbsent(stored.sink().label(), stored.table());
        if (other != null) {
          errors.add(
              new Diagnostic(
                  "duplicate_name",
                  stored.table() + " and " + other + " have the same sink",
                  stored.location(),
                  "give each its own"));
        }
      } catch (BadInputException e) {
        // A check needs none of a refresh's settings.
        errors.addAll(Lists.filter(e.errors(), error -> !error.code().equals("unset_variable")));
      } catch (UnsupportedException e) {
        errors.addAll(e.errors());
      }
    }
    return project.withModels(
        model -> model.withErrors(found.getOrDefault(model.table(), List.of())));
  }

  /** Why a sink cannot keep its model. Nothing is said of a model that has errors of its own. */
  public static List<Diagnostic> refusals(CheckedProject project, Stored stored) {
    CheckedProject lineage = project.only(stored.table());
    if (!lineage.models().stream().allMatch(model -> model.errors().isEmpty())) {
      return List.of();
    }
    Optional<Diagnostic> varying = whyNotDeterministic(lineage, stored);
    if (varying.isPresent()) {
      return List.of(varying.get());
    }
    try {
      SinkData sink = stored.sink();
      for (Source source : lineage.sources()) {
        if (wouldRead(lineage, source.table(), sink)) {
          return List.of(
              new Diagnostic(
                  "bad_value",
                  "the source "
                      + source.table()
                      + " would read the sink of "
                      + stored.table()
                      + ", which is computed from it",
                  stored.location(),
                  "give the sink another location"));
        }
      }
      Verified known = requireNonNull(lineage.model(stored.table()).verified());
      return Lists.flatMap(
          stored.table().columns(),
          column ->
              sink.refusal(column, DeepStack.call(() -> known.values(column)))
                  .map(why -> List.of(unsupported(why, stored)))
                  .orElse(List.of()));
    } catch (RunException e) {
      return List.of(unsupported(String.valueOf(e.getMessage()), stored));
    }
  }

  private static boolean wouldRead(CheckedProject lineage, Table source, SinkData sink) {
    try {
      SourceData data = lineage.data(source).orElse(null);
      return data instanceof Versioned && ((Versioned) data).wouldRead(sink);
    } catch (BadInputException | UnsupportedException e) {
      // A source that cannot be located is refused when it is read.
      return false;
    }
  }

  private static Diagnostic unsupported(String why, Stored stored) {
    return new Diagnostic(
        PlanException.UNSUPPORTED,
        "the sink of " + stored.table() + " cannot keep it: " + why,
        stored.location(),
        null);
  }

  private static Optional<Diagnostic> whyNotDeterministic(CheckedProject lineage, Stored stored) {
    ClauseResult verdict =
        lineage.model(stored.table()).result().ensures().stream()
            .filter(each -> each.clause() instanceof Deterministic)
            .findFirst()
            .orElseGet(() -> decide(lineage, stored.table()));
    if (verdict.verdict() == Verdict.PROVED) {
      return Optional.empty();
    }
    String reason = verdict.reason();
    return Optional.of(
        new Diagnostic(
            NOT_DETERMINISTIC,
            "no sink can keep "
                + stored.table()
                + (reason == null
                    ? ", since its rows can differ from run to run"
                    : ", which is not proved deterministic: " + reason),
            stored.location(),
            Objects.requireNonNullElse(
                verdict.advice(), "let it ensure `deterministic` to see what its rows depend on")));
  }

  private static ClauseResult decide(CheckedProject lineage, Table model) {
    List<CheckedModel> checked =
        new Step(lineage, Map.of("input", model), Map.of())
            .check(
                "stored",
                Snippet.inCode("sink", "SELECT * FROM input"),
                Contract.NONE.ensuring(
                    List.of(ClauseSpec.written(Snippet.inCode("sink", "deterministic")))))
            .models();
    return checked.get(checked.size() - 1).result().ensures().get(0);
  }
}
