package dev.surety.internal.run;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Breach;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.rewrite.RaiseOnFaults;
import dev.surety.core.rewrite.Violations;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * All that a run of one model involves: the sources to load, the plans to compute and the clauses
 * to check. Building it refuses, before any data is read, what may not run.
 */
public final class Lineage {
  private final Map<Table, ModelResult> allModels = new HashMap<>();
  private final Map<Table, Source> allSources = new HashMap<>();
  private final boolean unverified;
  private final boolean audited;

  private final Set<Table> seen = new HashSet<>();
  private final List<Source> sources = new ArrayList<>();
  private final Map<Table, Rel> plans = new LinkedHashMap<>();
  private final List<Check> checks = new ArrayList<>();
  private final Set<List<Object>> statements = new HashSet<>();
  private final Deque<Table> named = new ArrayDeque<>();
  private final Set<Table> read = new HashSet<>();
  private final Set<Table> stored = new HashSet<>();

  /** The models in {@code held} are read as they are stored, so they count among the sources. */
  public Lineage(
      Table target, List<ModelResult> models, List<Source> sources, Set<Table> held, Mode mode) {
    held.forEach(model -> allSources.put(model, new Source(model, List.of())));
    models.forEach(model -> allModels.put(model.model().table(), model));
    sources.forEach(source -> allSources.put(source.table(), source));
    this.unverified = mode == Mode.UNVERIFIED;
    this.audited = mode == Mode.AUDITED;
    include(target);
    // A clause may name a table that no model reads, which brings clauses of its own.
    while (!named.isEmpty()) {
      include(named.remove());
    }
    checks.forEach(check -> stored.addAll(check.tables()));
  }

  public List<Source> sources() {
    return sources;
  }

  /** The plan of each model, after those of the models that it reads. */
  public Map<Table, Rel> plans() {
    return plans;
  }

  /** Every clause to test, but for the NOT NULLs that loading a source tests. */
  public List<Check> checks() {
    return checks;
  }

  /**
   * Whether a model's rows must be computed in full and kept: to be checked, so that no fault is
   * skipped, or so that all its readers see the same rows.
   */
  public boolean mustStore(Table model) {
    return stored.contains(model);
  }

  private void include(Table table) {
    if (!seen.add(table)) {
      return;
    }
    Source source = allSources.get(table);
    if (source == null) {
      include(Objects.requireNonNull(allModels.get(table), () -> "no verdict on " + table));
      return;
    }
    sources.add(source);
    for (Clause clause : source.requires()) {
      if (Loaded.declaredNotNull(clause).isPresent()) {
        statements.add(List.of(table, clause.statement()));
      } else {
        check(table, clause, Breach.Role.REQUIRES, unverified);
      }
    }
  }

  private void include(ModelResult result) {
    Model model = result.model();
    Rel plan = model.plan();
    if (plan == null) {
      throw new RunException(
          RunException.Kind.UNSUPPORTED,
          "model " + model.table() + " cannot run: Surety does not support its SQL");
    }
    for (Table input : model.inputs()) {
      include(input);
      if (!read.add(input)) {
        stored.add(input);
      }
    }
    refuseIfNotProved(result);
    // A proved clause passes on what is known of the tables that it names, so that must hold too.
    named.addAll(
        Lists.flatMap(
            clauses(Lists.concat(result.requires(), result.ensures()), true), Clause::tables));

    Policy.OnUnproved policy = model.policy().onUnproved();
    boolean lenient = unverified || policy == Policy.OnUnproved.WARN;
    Set<Clause> provedLinks = new HashSet<>(clauses(result.requires(), true));
    model
        .requires()
        .forEach(
            (table, clauses) ->
                Lists.filter(clauses, clause -> !provedLinks.contains(clause))
                    .forEach(clause -> check(table, clause, Breach.Role.REQUIRES, lenient)));
    result
        .safety()
        .assumed()
        .forEach(
            (table, clauses) ->
                clauses.forEach(clause -> check(table, clause, Breach.Role.NEEDS, false)));

    boolean checked = policy == Policy.OnUnproved.CHECK;
    if (checked) {
      clauses(result.ensures(), false)
          .forEach(clause -> check(model.table(), clause, Breach.Role.ENSURES, lenient));
    }
    if (audited) {
      result
          .requires()
          .forEach(link -> check(link.subject(), link.clause(), Breach.Role.REQUIRES, true));
      model.ensures().forEach(clause -> check(model.table(), clause, Breach.Role.ENSURES, true));
    }
    boolean watched = (checked || audited) && result.safety().verdict() != Verdict.PROVED;
    if (watched) {
      stored.add(model.table());
    }
    plans.put(model.table(), watched ? RaiseOnFaults.apply(plan) : plan);
  }

  private void refuseIfNotProved(ModelResult result) {
    boolean strict = result.model().policy().onUnproved() == Policy.OnUnproved.ERROR;
    if (unverified || result.proved() || (!strict && result.contradictions().isEmpty())) {
      return;
    }
    List<String> open = new ArrayList<>(result.contradictions());
    for (ClauseResult link : result.requires()) {
      if (link.verdict() != Verdict.PROVED) {
        open.add("requires " + link.clause() + " of " + link.subject());
      }
    }
    clauses(result.ensures(), false).forEach(clause -> open.add("ensures " + clause));
    if (result.safety().verdict() != Verdict.PROVED) {
      open.add("it may raise");
    }
    throw new RunException(
        RunException.Kind.NOT_PROVED,
        "model " + result.model().table() + " is not proved: " + String.join("; ", open));
  }

  /** Adds a check, once. One that rows cannot settle is a refusal, unless it is optional. */
  private void check(Table subject, Clause clause, Breach.Role role, boolean optional) {
    if (Violations.canCheck(clause)) {
      if (statements.add(List.of(subject, clause.statement()))) {
        checks.add(new Check(subject, clause, role));
        named.add(subject);
        named.addAll(clause.tables());
      }
    } else if (!optional) {
      throw new RunException(
          RunException.Kind.UNSUPPORTED,
          subject + ": " + clause + " is not proved, and cannot be checked on the rows of a run");
    }
  }

  private static List<Clause> clauses(List<ClauseResult> results, boolean proved) {
    return Lists.map(
        Lists.filter(results, result -> (result.verdict() == Verdict.PROVED) == proved),
        ClauseResult::clause);
  }
}
