package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.Diagnostic;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the clauses of sources and models, once every table is typed, since they may name any. */
final class ContractBinder implements ClauseReader {
  private final Namespace namespace;
  private final SqlReader reader;
  private final Environment environment;

  ContractBinder(Namespace namespace, SqlReader reader) {
    this.namespace = namespace;
    this.reader = reader;
    this.environment = namespace.environment(namespace.drafts());
  }

  @Override
  public Clause read(String text, Table subject) {
    return reader.clause(text, subject, environment);
  }

  void bind(SourceDraft source) {
    Table table = source.table;
    if (table != null) {
      source.constraints.forEach(text -> constraint(text, table).ifPresent(source.requires::add));
      source.written.forEach(text -> source.requires.add(precondition(source, text, table)));
    }
    source.requires.forEach(clause -> noteTables(source, clause));
  }

  /**
   * A constraint of a database that cannot be read is no mistake of the user's: it is not assumed.
   */
  private Optional<Clause> constraint(String text, Table table) {
    try {
      return Optional.of(read(text, table)).filter(clause -> !(clause instanceof Unsupported));
    } catch (PlanException e) {
      return Optional.empty();
    }
  }

  void bind(ModelDraft model) {
    Table table = model.table;
    for (ClauseSpec text : model.contract.ensures()) {
      Clause clause =
          table == null
              ? unread(text.text(), "the model's columns are not known")
              : clause(model, text, table);
      model.ensures.add(keep(model, clause, text));
    }
    if (table == null) {
      return;
    }
    model.contract.requires().forEach((name, clauses) -> bindRequires(model, name, clauses));
    Snippet reproducible = model.sink == null ? null : model.sink.reproducible();
    if (reproducible != null) {
      clause(model, ClauseSpec.written(reproducible), table);
    }
    for (Draft input : model.inputs()) {
      if (!(input instanceof ModelDraft)) {
        model.warnings.addAll(input.warnings);
        if (!input.errors.isEmpty()) {
          model.errors.add(input.blocks(model.name.location()));
        }
      }
    }
  }

  private void bindRequires(ModelDraft model, Snippet name, List<ClauseSpec> clauses) {
    Draft input = namespace.find(name.text()).orElse(null);
    if (input == null) {
      model.errors.add(namespace.unknown(name.text(), name.location()));
    } else if (!reads(model, input, new HashSet<>())) {
      model.errors.add(
          new Diagnostic(
              "not_an_input",
              model.name.text() + " does not read " + name.text() + ", even through another model",
              name.location(),
              "a model's requires speak of the tables that it reads"));
    } else {
      Table table = requireNonNull(input.table);
      List<Clause> bound = model.requires.computeIfAbsent(table, unused -> new ArrayList<>());
      clauses.forEach(text -> bound.add(keep(model, precondition(model, text, table), text)));
    }
  }

  private static boolean reads(Draft reader, Draft table, Set<Draft> seen) {
    if (reader.inputs().stream()
        .anyMatch(input -> input == table || (input.table != null && input.table == table.table))) {
      return true;
    }
    for (Draft input : reader.inputs()) {
      if (seen.add(input) && reads(input, table, seen)) {
        return true;
      }
    }
    return false;
  }

  private Clause precondition(Draft owner, ClauseSpec spec, Table subject) {
    Snippet text = spec.text();
    Clause clause = clause(owner, spec, subject);
    if (clause instanceof Deterministic) {
      owner.errors.add(
          new Diagnostic(
              "bad_clause",
              "deterministic speaks of a model, not of rows",
              text.location(),
              "put it under ensures"));
    } else if (clause instanceof Unsupported && owner.errors.isEmpty()) {
      owner.warnings.add(
          new Diagnostic(
              "unused_precondition",
              "no proof can use this clause, and no run can check it: "
                  + ((Unsupported) clause).reason(),
              text.location(),
              null));
    }
    return clause;
  }

  /** The clause, or one that nothing can rest on; a mistake goes to the owner's errors. */
  private Clause clause(Draft owner, ClauseSpec spec, Table subject) {
    Snippet text = spec.text();
    List<Clause> read = new ArrayList<>();
    owner.attempt(text, () -> read.add(readOrSetAside(spec, subject)));
    return read.isEmpty() ? unread(text, "the clause has an error") : read.get(0);
  }

  private Clause readOrSetAside(ClauseSpec spec, Table subject) {
    Snippet text = spec.text();
    try {
      return spec.bind(subject, reader, environment);
    } catch (PlanException e) {
      String message = String.valueOf(e.getMessage());
      if (e.code().equals(PlanException.UNSUPPORTED)) {
        return unread(text, message);
      }
      // A table that exists but could not be typed has an error of its own.
      String name = message.substring(message.lastIndexOf(' ') + 1);
      if (e.code().equals("unknown_table") && namespace.find(name).isPresent()) {
        return unread(text, "the columns of " + name + " are not known");
      }
      throw e;
    }
  }

  private static Clause unread(Snippet text, String reason) {
    return new Unsupported(text.text(), Literal.TRUE, reason);
  }

  private Clause keep(ModelDraft model, Clause clause, ClauseSpec spec) {
    model.written.put(clause, spec.text());
    noteTables(model, clause);
    return clause;
  }

  private void noteTables(Draft owner, Clause clause) {
    owner.named.addAll(clause.tables());
    for (Expr expr : Lists.concat(List.of(clause.where()), clause.operands())) {
      for (Subquery subquery : Plans.subqueries(expr)) {
        owner.named.addAll(Plans.tables(subquery.plan()));
      }
    }
  }
}
