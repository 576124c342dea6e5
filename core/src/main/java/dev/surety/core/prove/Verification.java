package dev.surety.core.prove;

import dev.surety.core.advise.Warnings;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.facts.Facts;
import dev.surety.core.hazard.Havoc;
import dev.surety.core.hazard.Tie;
import dev.surety.core.hazard.Ties;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.Refuter;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.SafetyResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.result.Warning;
import dev.surety.core.witness.Obligation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.annotation.Nullable;

/** The verification of one model: its links, then its safety, then its clauses. */
final class Verification {
  private static final String NO_PROOF = "no proof was found";
  private static final String NO_ANSWER = NO_PROOF + ", and no small input breaks it";

  private final Model model;
  private final Tools tools;
  private final List<Upstream> above;
  private final Preconditions pendingAbove;
  @Nullable private final String doubtAbove;
  private final ModelResult result;
  private final Upstream upstream;

  Verification(
      Model model,
      Prover inherited,
      List<Upstream> above,
      Contradictions contradictions,
      Tools tools) {
    this.model = model;
    this.tools = tools;
    this.above = above;
    this.pendingAbove =
        above.stream().map(Upstream::pending).reduce(Preconditions.NONE, Preconditions::plus);
    this.doubtAbove =
        above.stream().map(Upstream::doubt).filter(Objects::nonNull).findFirst().orElse(null);

    Preconditions required = Preconditions.of(model.requires());
    Preconditions usable = required.filter((table, clause) -> !(clause instanceof Unsupported));
    Prover ofSources =
        inherited.assuming(usable.filter((table, clause) -> inherited.knowledge().isSource(table)));
    List<String> clashes = clashes(ofSources, usable, contradictions);
    Rel plan = model.plan();
    List<ClauseResult> links = clashes.isEmpty() ? links(ofSources, required) : List.of();
    if (plan == null || !clashes.isEmpty()) {
      result =
          undecided(
              clashes,
              links,
              clashes.isEmpty()
                  ? "the model's SQL is not read"
                  : "the preconditions contradict each other");
      upstream =
          new Upstream(
              null,
              null,
              List.of(),
              inherited.premises().further(),
              pendingAbove,
              model.inputs(),
              assumptions(),
              doubtAbove,
              null);
      return;
    }
    Prover linked = ofSources.assuming(believable(ofSources, links));
    Safety safety =
        new Safety(model, plan, linked, hopeful(linked), pendingAbove, refuter(linked), tools);
    Prover prover = linked.assuming(safety.assumed());
    Refuter refuter = refuter(prover);
    List<ClauseResult> ensures =
        Lists.map(model.ensures(), clause -> decide(prover, refuter, clause, model.table(), plan));
    Map<Column, List<String>> facts = new LinkedHashMap<>();
    plan.columns().forEach(column -> facts.put(column, prover.facts().describe(plan, column)));
    result =
        new ModelResult(
            model,
            List.of(),
            links,
            ensures,
            safety.result(),
            tools.explains() ? warnings(linked.quick(), plan) : List.of(),
            facts,
            prover.facts().of(plan).keys(),
            assumptions());
    upstream = summary(plan, ofSources, prover, safety);
  }

  ModelResult result() {
    return result;
  }

  Upstream upstream() {
    return upstream;
  }

  private List<String> clashes(
      Prover prover, Preconditions required, Contradictions contradictions) {
    Set<Table> tables =
        new LinkedHashSet<>(
            Lists.concat(
                model.inputs(),
                required.tables(),
                Lists.filter(prover.premises().further().tables(), prover.knowledge()::isSource)));
    return Lists.flatMap(
        tables,
        table ->
            (prover.knowledge().isSource(table)
                    ? contradictions.ofSource(table, prover)
                    : contradictions.among(table, required.on(table)))
                .map(List::of)
                .orElse(List.of()));
  }

  private List<ClauseResult> links(Prover prover, Preconditions required) {
    Refuter refuter = refuter(prover);
    List<Table> upstreamModels =
        Lists.filter(required.tables(), table -> !prover.knowledge().isSource(table));
    return Lists.flatMap(
        upstreamModels,
        table ->
            Lists.map(
                required.on(table),
                clause -> decide(prover, refuter, clause, table, Scan.of(table))));
  }

  /**
   * The model's own clauses are judged given its links, but not given one that leaves no row at
   * all.
   */
  private static Preconditions believable(Prover prover, List<ClauseResult> links) {
    Preconditions all = Preconditions.NONE;
    for (ClauseResult link : links) {
      Preconditions more = all.plus(Preconditions.of(link.subject(), link.clause()));
      if (link.verdict() == Verdict.PROVED
          || !(link.clause() instanceof Unsupported
              || prover.assuming(more).isUnsatisfiable(link.subject()))) {
        all = more;
      }
    }
    return all;
  }

  private ModelResult undecided(List<String> clashes, List<ClauseResult> links, String reason) {
    List<ClauseResult> ensures =
        Lists.map(
            model.ensures(),
            clause ->
                new ClauseResult(
                    model.table(), clause, Verdict.UNKNOWN, reason, null, Map.of(), null));
    return new ModelResult(
        model,
        clashes,
        links,
        ensures,
        new SafetyResult(Verdict.UNKNOWN, List.of(), Map.of(), Map.of()),
        List.of(),
        Map.of(),
        List.of(),
        List.of());
  }

  private Refuter refuter(Prover prover) {
    return new Refuter(tools.replay(), prover.premises().asWritten());
  }

  /** A prover for hints: one that takes upstream models to be safe, as the hints will make them. */
  private Prover hopeful(Prover prover) {
    return doubtAbove == null ? prover : prover.trustingUpstream().assuming(pendingAbove);
  }

  private ClauseResult decide(
      Prover prover, Refuter refuter, Clause clause, Table subject, Rel plan) {
    if (clause instanceof Unsupported) {
      return new ClauseResult(
          subject, clause, Verdict.UNKNOWN, ((Unsupported) clause).reason(), null, Map.of(), null);
    }
    Claim claim = (tools.explains() ? prover : prover.quick()).holds(clause, subject, plan);
    Decision decision =
        tools
            .byProofAlone(claim)
            .orElseGet(
                () ->
                    Decision.of(
                        claim,
                        (seeds, effort) -> refuter.breaking(plan, subject, clause, seeds, effort)));
    if (decision.verdict == Verdict.PROVED) {
      certify(tools, model, clause.text(), claim);
      return new ClauseResult(subject, clause, Verdict.PROVED, null, null, Map.of(), null);
    }
    if (!tools.explains()) {
      return new ClauseResult(subject, clause, Verdict.UNKNOWN, NO_PROOF, null, Map.of(), null);
    }
    Prover hopeful = hopeful(prover);
    if (hopeful != prover
        && decision.verdict == Verdict.UNKNOWN
        && hopeful.holds(clause, subject, plan).isProved()) {
      return new ClauseResult(
          subject,
          clause,
          Verdict.UNKNOWN,
          "it rests on " + doubtAbove + ", which is not proved safe",
          null,
          pendingAbove.asMap(),
          null);
    }
    Tie tie =
        clause instanceof Deterministic
            ? prover.openTies(plan).stream()
                .filter(each -> !prover.isHarmless(each).isProved())
                .findFirst()
                .orElse(null)
            : null;
    String reason =
        tie != null
            ? tie.description()
            : claim.obstacle().or(() -> Obstacles.in(plan, prover.knowledge())).orElse(NO_ANSWER);
    Preconditions hint =
        claim.obstacle().isPresent() && decision.verdict == Verdict.UNKNOWN
            ? Preconditions.NONE
            : new Hints(hopeful.quick(), tools.clauses()).toProve(clause, subject, plan);
    return new ClauseResult(
        subject,
        clause,
        decision.verdict,
        decision.verdict == Verdict.UNKNOWN ? reason : null,
        decision.counterexample,
        hint.isEmpty() ? Map.of() : pendingAbove.plus(hint).asMap(),
        tie == null ? null : Rewrites.tieBreaker(tie, prover.facts()));
  }

  static void certify(Tools tools, Model model, String claimText, Claim claim) {
    Certificates certificates = tools.certificates();
    if (certificates == null) {
      return;
    }
    List<String> scripts = claim.certificates();
    scripts.forEach(script -> certificates.accept(model.table().name(), claimText, script));
    if (scripts.isEmpty()) {
      certificates.unscripted(model.table().name(), claimText);
    }
  }

  private List<Warning> warnings(Prover prover, Rel plan) {
    List<Warning> warnings =
        new ArrayList<>(
            Warnings.of(
                plan,
                prover.facts(),
                (rows, key) -> prover.isUnique(rows, key).isProved(Obligation.Stage.DIRECT)));
    if (model.ensures().stream().noneMatch(clause -> clause instanceof Deterministic)
        && !model.policy().allowedWarnings().contains("ties")) {
      for (Tie tie : Ties.of(plan, prover.facts())) {
        if (tie.isWorthAWarning() && !prover.isHarmless(tie).isProved(Obligation.Stage.DIRECT)) {
          String advice = Rewrites.tieBreaker(tie, prover.facts());
          warnings.add(
              new Warning(
                  "ties",
                  tie.description() + (advice == null ? "" : "; " + advice),
                  tie.position()));
        }
      }
    }
    return Lists.filter(
        warnings, warning -> !model.policy().allowedWarnings().contains(warning.code()));
  }

  private List<String> assumptions() {
    Set<String> all = new LinkedHashSet<>(Lists.flatMap(above, Upstream::assumptions));
    if (model.plan() != null) {
      all.addAll(Obstacles.assumptions(model.plan()));
    }
    return List.copyOf(all);
  }

  /** Only what is proved outright, or checked on every run, is handed down. */
  private Upstream summary(Rel plan, Prover ofSources, Prover prover, Safety safety) {
    boolean checks = model.policy().onUnproved() == Policy.OnUnproved.CHECK;
    boolean linked =
        checks || result.requires().stream().allMatch(link -> link.verdict() == Verdict.PROVED);
    boolean trusted = linked && (checks || result.safety().verdict() == Verdict.PROVED);
    List<ClauseResult> reliable =
        Lists.filter(
            result.ensures(),
            each ->
                trusted
                    && (each.verdict() == Verdict.PROVED || checks)
                    && !(each.clause() instanceof Unsupported
                        || each.clause() instanceof Deterministic));
    Set<Clause> provedLinks =
        new HashSet<>(
            Lists.map(
                Lists.filter(result.requires(), link -> link.verdict() == Verdict.PROVED),
                ClauseResult::clause));
    Preconditions checked =
        linked
            ? prover.premises().further().filter((table, clause) -> !provedLinks.contains(clause))
            : ofSources.premises().further();
    Rel trustedPlan = trusted ? plan : Havoc.of(plan, linked ? safety.open() : safety.all());
    Facts facts = linked ? prover.facts() : ofSources.facts();
    List<Clause> ensures = Lists.map(reliable, ClauseResult::clause);
    return new Upstream(
        plan,
        trustedPlan,
        ensures,
        checked,
        trusted ? pendingAbove : pendingAbove.plus(Preconditions.of(result.safety().needs())),
        model.inputs(),
        result.assumptions(),
        trusted ? doubtAbove : model.table().name(),
        facts);
  }
}
