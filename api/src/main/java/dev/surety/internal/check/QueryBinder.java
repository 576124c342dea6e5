package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.ParsedQuery;
import dev.surety.sql.bind.SqlReader;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns each model's SQL into a plan, after the models that it reads. */
final class QueryBinder {

  private final Namespace namespace;
  private final SqlReader reader;
  private final Set<ModelDraft> bound = new HashSet<>();

  /** The models being bound, each of which reads the next. */
  private final Set<ModelDraft> chain = new LinkedHashSet<>();

  QueryBinder(Namespace namespace, SqlReader reader) {

    this.namespace = namespace;
    this.reader = reader;
  }

  void bind(ModelDraft model) {
    if (bound.add(model)) {
      chain.add(model);
      model.attempt(model.name, () -> model.sql = requireNonNull(model.query).get());
      Snippet sql = model.sql;
      if (sql != null) {
        model.attempt(sql, () -> bind(model, sql));
      }
      chain.remove(model);
    }
  }

  private void bind(ModelDraft model, Snippet sql) {
    ParsedQuery query = reader.parse(sql.text());
    query.references().forEach(reference -> resolve(model, reference, sql));
    if (!model.errors.isEmpty()) {
      return;
    }
    Environment environment = namespace.environment(model.inputs());
    try {
      model.define(reader.bind(query, environment));
    } catch (PlanException e) {
      if (!e.code().equals(PlanException.UNSUPPORTED)) {
        throw e;
      }
      model.table = new Table(model.label, reader.describe(query, environment));
      model.errors.add(sql.diagnose(e));
    }
  }

  private void resolve(ModelDraft model, ParsedQuery.Reference reference, Snippet sql) {
    Location at = sql.locate(reference.position());
    Draft input = namespace.find(reference.name()).orElse(null);
    if (input == null) {
      model.errors.add(
          reference.isFile()
              ? new Diagnostic(
                  "unknown_table",
                  "no source has the path " + reference.name(),
                  at,
                  "declare the file as a source")
              : namespace.unknown(reference.name(), at));
    } else if (chain.contains(input)) {
      model.errors.add(cycle(input, at));
    } else if (model.inputs().add(input)) {
      if (input instanceof ModelDraft) {
        bind((ModelDraft) input);
      }
      if (input.table == null) {
        model.errors.add(input.blocks(at));
      }
    }
  }

  private Diagnostic cycle(Draft start, Location at) {
    String path =
        chain.stream()
            .dropWhile(model -> model != start)
            .map(model -> model.name.text() + " -> ")
            .collect(Collectors.joining());
    return new Diagnostic(
        "cycle", "models read each other in a cycle: " + path + start.name.text(), at, null);
  }
}
