package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** A source while it is being bound. */
final class SourceDraft extends Draft {
  /** Its entry in the project file, unless only the schema file declares it. */
  @Nullable SourceSpec spec;

  /** Its unbound clauses, from the schema file and from its entry. */
  final List<ClauseSpec> written = new ArrayList<>();

  /** The constraints that a database enforces on it, as clauses. */
  final List<String> constraints = new ArrayList<>();

  /** Its rows in a database, which a location in its entry replaces. */
  @Nullable SourceData stored;

  final List<Clause> requires = new ArrayList<>();

  SourceDraft(Snippet name) {
    super(name);
  }

  /** Takes the name and columns of a table that DuckDB describes. */
  void declare(Table declared, String zone) {
    Environment inZone = Environment.of(List.of()).withZone(zone);
    table =
        new Table(
            declared.name(),
            Lists.map(
                declared.columns(), each -> new Column(each.name(), inZone.inZone(each.type()))));
  }

  /**
   * The finished source, which must have a table. {@code located} gives the rows at its location.
   */
  CheckedSource checked(Supplier<Optional<SourceData>> located) {
    Optional<SourceData> inDatabase = Optional.ofNullable(stored);
    return new CheckedSource(
        new Source(requireNonNull(table), requires),
        () -> located.get().or(() -> inDatabase),
        warnings,
        isInvalid());
  }

  @Override
  Set<Draft> inputs() {
    return Set.of();
  }
}
