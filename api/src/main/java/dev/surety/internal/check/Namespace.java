package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.internal.project.Constants;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.Environment;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What the names in queries and clauses stand for. */
final class Namespace {
  private final Constants constants;
  private final Map<String, Draft> drafts = new LinkedHashMap<>();

  /** A table without columns for each draft, so that names resolve before anything is typed. */
  private final Environment names;

  Namespace(Constants constants, List<? extends Draft> all) {
    this.constants = constants;
    for (Draft draft : all) {
      if (drafts.put(Names.fold(draft.name.text()), draft) != null) {
        throw draft.name.error(
            "duplicate_name",
            draft.name.text() + " is both a source and a model",
            "rename the model");
      }
    }
    this.names = environment(all, draft -> new Table(draft.name.text(), List.of()));
  }

  Collection<Draft> drafts() {
    return drafts.values();
  }

  /** The source or model of a name, or the source of a path. */
  Optional<Draft> find(String name) {
    return names.find(name).map(this::draftOf);
  }

  Draft draftOf(Table table) {
    return requireNonNull(drafts.get(Names.fold(table.name())));
  }

  /** The error for a name that {@link #find} does not know. */
  Diagnostic unknown(String name, Location at) {
    List<String> known = Lists.map(drafts.values(), draft -> draft.name.text());
    return new Diagnostic(
        "unknown_table", "unknown table " + name, at, Diagnostics.didYouMean(name, known));
  }

  /** The tables of those of {@code visible} that have one, with the params and the zone. */
  Environment environment(Collection<? extends Draft> visible) {
    return constants.addTo(
        environment(
            Lists.filter(visible, draft -> draft.table != null),
            draft -> requireNonNull(draft.table)));
  }

  private static Environment environment(
      List<? extends Draft> visible, Function<Draft, Table> tableOf) {
    Map<String, Table> byName = new LinkedHashMap<>();
    visible.forEach(draft -> byName.put(draft.name.text(), tableOf.apply(draft)));
    Environment environment = Environment.named(byName);
    for (Draft draft : visible) {
      SourceSpec spec = draft instanceof SourceDraft ? ((SourceDraft) draft).spec : null;
      Snippet location = spec == null ? null : spec.location();
      if (location != null) {
        environment = environment.withFile(location.text(), tableOf.apply(draft));
      }
    }
    return environment;
  }
}
