package dev.surety.internal.check;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A source whose clauses are bound, and the way to its rows. */
final class CheckedSource {
  private final Source source;
  private final Supplier<Optional<SourceData>> data;
  private final List<Diagnostic> warnings;
  private final boolean invalid;

  /** {@code data} is asked only by a run, so a check needs none of a run's settings. */
  CheckedSource(Source source, Supplier<Optional<SourceData>> data, List<Diagnostic> warnings) {
    this(source, data, warnings, false);
  }

  CheckedSource(
      Source source,
      Supplier<Optional<SourceData>> data,
      List<Diagnostic> warnings,
      boolean invalid) {
    this.invalid = invalid;
    this.source = source;
    this.data = data;
    this.warnings = List.copyOf(warnings);
  }

  Source source() {
    return source;
  }

  Table table() {
    return source.table();
  }

  Optional<SourceData> data() {
    return data.get();
  }

  /** Those of its clauses, which each model that reads it shows. */
  List<Diagnostic> warnings() {
    return warnings;
  }

  /** Whether one of the project's errors is its own. No node is made of such a source. */
  boolean isInvalid() {
    return invalid;
  }

  /** The tables that its clauses name. */
  List<Table> dependencies() {
    return Lists.flatMap(source.requires(), Clause::tables);
  }

  /** With further preconditions, each once. */
  CheckedSource requiring(List<Clause> clauses, List<Diagnostic> moreWarnings) {
    List<Clause> all = distinct(Lists.concat(source.requires(), clauses));
    return new CheckedSource(
        new Source(table(), all),
        data,
        List.copyOf(new LinkedHashSet<>(Lists.concat(warnings, moreWarnings))));
  }

  /** The same table, as two pipelines have it: it must meet the preconditions of both. */
  CheckedSource merged(CheckedSource other) {
    if (table() != other.table() || data != other.data) {
      throw clash(table());
    }
    return this == other ? this : requiring(other.source.requires(), other.warnings);
  }

  CheckedSource withData(SourceData rows) {
    return new CheckedSource(source, () -> Optional.of(rows), warnings);
  }

  static List<Clause> distinct(List<Clause> clauses) {
    Set<Object> known = new HashSet<>();
    return Lists.filter(clauses, clause -> known.add(clause.statement()));
  }

  private static BadInputException clash(Table table) {
    return new BadInputException(
        "duplicate_name",
        "two different sources are named " + table,
        null,
        "build both inputs on one source, or rename one of the two");
  }
}
