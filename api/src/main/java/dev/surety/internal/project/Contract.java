package dev.surety.internal.project;

import dev.surety.core.plan.Lists;
import dev.surety.internal.text.Snippet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a model or a transform requires and ensures, and its settings. Nothing is bound yet. */
public final class Contract {
  /** No clauses, and the default settings. */
  public static final Contract NONE = new Contract(Map.of(), List.of(), Settings.defaults());

  private final Map<Snippet, List<ClauseSpec>> requires;
  private final List<ClauseSpec> ensures;
  private final Settings settings;

  private Contract(
      Map<Snippet, List<ClauseSpec>> requires, List<ClauseSpec> ensures, Settings settings) {
    this.requires = requires;
    this.ensures = ensures;
    this.settings = settings;
  }

  static Contract written(
      Map<Snippet, List<Snippet>> requires, List<Snippet> ensures, Settings settings) {
    Map<Snippet, List<ClauseSpec>> byTable = new LinkedHashMap<>();
    requires.forEach(
        (table, clauses) -> byTable.put(table, Lists.map(clauses, ClauseSpec::written)));
    return new Contract(byTable, Lists.map(ensures, ClauseSpec::written), settings);
  }

  /** With more preconditions on the table of this name. */
  public Contract requiring(Snippet table, List<ClauseSpec> clauses) {
    Map<Snippet, List<ClauseSpec>> more = new LinkedHashMap<>(requires);
    more.merge(table, clauses, (known, added) -> Lists.concat(known, added));
    return new Contract(more, ensures, settings);
  }

  public Contract ensuring(List<ClauseSpec> clauses) {
    return new Contract(requires, Lists.concat(ensures, clauses), settings);
  }

  public Contract with(Settings other) {
    return new Contract(requires, ensures, other);
  }

  /** By the name of a table. */
  public Map<Snippet, List<ClauseSpec>> requires() {
    return Collections.unmodifiableMap(requires);
  }

  public List<ClauseSpec> ensures() {
    return Collections.unmodifiableList(ensures);
  }

  public Settings settings() {
    return settings;
  }
}
