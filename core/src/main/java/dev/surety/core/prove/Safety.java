package dev.surety.core.prove;

import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.hazard.Hazard;
import dev.surety.core.hazard.Hazards;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Refuter;
import dev.surety.core.result.HazardResult;
import dev.surety.core.result.SafetyResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.witness.Obligation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** Whether a model can raise, and the preconditions under which it cannot. */
final class Safety {
  /**
   * How many plan nodes may be searched for counterexamples, added up over a model's hazards. A
   * small model gets one for each hazard; on a large one, more would cost seconds and say little.
   */
  private static final int SEARCHED_NODES = 80;

  private final List<Hazard> all;
  private final List<Hazard> open = new ArrayList<>();
  private final SafetyResult result;
  private final Preconditions assumed;

  /** {@code hopeful} is the prover under {@code pendingAbove}, the needs of upstream models. */
  Safety(
      Model model,
      Rel plan,
      Prover prover,
      Prover hopeful,
      Preconditions pendingAbove,
      Refuter refuter,
      Tools tools) {
    all = Hazards.of(plan, prover.facts());
    Map<Hazard, Claim> claims = new LinkedHashMap<>();
    Map<Rel, Lineage> lineages = new HashMap<>();
    for (Hazard hazard : all) {
      Claim claim = prover.quick().neverRaises(hazard);
      boolean hopeless =
          !claim.isProvedByFacts()
              && Tightness.factsAreExact(
                  hazard,
                  lineages.computeIfAbsent(
                      hazard.context(), context -> new Lineage(context, prover.knowledge())),
                  prover.knowledge());
      if (!hopeless && claim.isProved(Obligation.Stage.DIRECT)) {
        Verification.certify(tools, model, "cannot raise: " + hazard.text(), claim);
      } else {
        claims.put(hazard, claim);
      }
    }
    Map<Hazard, Decision> decisions = new HashMap<>();
    claims.forEach(
        (hazard, claim) ->
            tools.byProofAlone(claim).ifPresent(made -> decisions.put(hazard, made)));
    List<Hazard> toExplain = tools.explains() ? List.copyOf(claims.keySet()) : List.of();
    decide(
        Lists.filter(toExplain, hazard -> !isTolerated(model, hazard)),
        claims,
        prover,
        refuter,
        decisions);
    Needs needs =
        new Needs(
            hopeful.quick(),
            tools.clauses(),
            Lists.filter(toExplain, hazard -> !isProved(decisions.get(hazard))));
    List<Hazard> unmet =
        Lists.filter(
            toExplain,
            hazard ->
                isTolerated(model, hazard) && (needs.of(hazard) == null || hopeful != prover));
    decide(unmet, claims, prover, refuter, decisions);

    Map<List<Object>, HazardResult> results = new LinkedHashMap<>();
    Map<Hazard, Preconditions> taken = new LinkedHashMap<>();
    for (Hazard hazard : claims.keySet()) {
      Decision decision = decisions.get(hazard);
      if (isProved(decision)) {
        Verification.certify(
            tools,
            model,
            "cannot raise: " + hazard.text(),
            Objects.requireNonNull(claims.get(hazard)));
        continue;
      }
      Preconditions own = Objects.requireNonNullElse(needs.of(hazard), Preconditions.NONE);
      if (decision == null) {
        taken.put(hazard, own);
      } else {
        open.add(hazard);
      }
      results.merge(
          List.of(hazard.kind(), hazard.position(), hazard.text()),
          describe(hazard, decision, own),
          (one, other) -> severity(other) > severity(one) ? other : one);
    }
    // All the needs together are proved to be enough, and a part of them only if it is proved too.
    Preconditions part = Drafts.all(List.copyOf(taken.values()));
    Prover under = prover.quick().assuming(part);
    boolean enough =
        part.clauses().size() == needs.all().clauses().size()
            || taken.keySet().stream().allMatch(hazard -> under.neverRaises(hazard).isProved());
    assumed = enough ? part : needs.all();
    List<HazardResult> hazards = List.copyOf(results.values());
    Verdict verdict =
        hazards.stream()
            .max(Comparator.comparingInt(Safety::severity))
            .map(HazardResult::verdict)
            .orElse(Verdict.PROVED);
    result =
        new SafetyResult(
            verdict,
            hazards,
            hazards.isEmpty() ? Map.of() : pendingAbove.plus(needs.all()).asMap(),
            assumed.asMap());
  }

  private static boolean isTolerated(Model model, Hazard hazard) {
    return model.policy().onInferred(hazard.kind()) != Policy.OnInferred.ERROR;
  }

  private static boolean isProved(@Nullable Decision decision) {
    return decision != null && decision.verdict == Verdict.PROVED;
  }

  /**
   * Decides the hazards that ordinary values reach first, since only so many get a counterexample.
   */
  private static void decide(
      List<Hazard> hazards,
      Map<Hazard, Claim> claims,
      Prover prover,
      Refuter refuter,
      Map<Hazard, Decision> decisions) {
    List<Hazard> ordered = new ArrayList<>(hazards);
    ordered.sort(Comparator.comparing(Hazard::isRemote));
    int searched = 0;
    boolean retried = false;
    boolean refuted = false;
    for (Hazard hazard : ordered) {
      boolean search = searched < SEARCHED_NODES && !(refuted && hazard.isRemote());
      Claim claim = Objects.requireNonNull(claims.get(hazard));
      Decision decision =
          search
              ? Decision.of(claim, (seeds, effort) -> hazard.refute(refuter, seeds, effort))
              : Decision.UNKNOWN;
      if (search
          && decision.verdict == Verdict.UNKNOWN
          && claim.obstacle().isPresent()
          && !retried) {
        retried = true;
        claim = prover.neverRaises(hazard);
        claims.put(hazard, claim);
        decision =
            Decision.of(
                claim,
                (seeds, effort) ->
                    seeds.isEmpty()
                        ? Optional.empty()
                        : hazard.refute(refuter, seeds, Effort.SEEDS));
      }
      searched += decision.verdict == Verdict.PROVED ? 0 : Plans.nodes(hazard.context()).size();
      refuted |= decision.verdict == Verdict.REFUTED;
      decisions.put(hazard, decision);
    }
  }

  private static HazardResult describe(
      Hazard hazard, @Nullable Decision decision, Preconditions needs) {
    return new HazardResult(
        hazard.kind(),
        hazard.text(),
        hazard.position(),
        decision == null ? Verdict.PROVED : decision.verdict,
        decision == null ? null : decision.counterexample,
        needs.asMap(),
        hazard.isRemote() && !needs.isEmpty(),
        Rewrites.advice(hazard),
        Rewrites.replacement(hazard));
  }

  private static int severity(HazardResult hazard) {
    return List.of(Verdict.PROVED, Verdict.UNKNOWN, Verdict.REFUTED).indexOf(hazard.verdict());
  }

  SafetyResult result() {
    return result;
  }

  /** The needs that the policy assumes. */
  Preconditions assumed() {
    return assumed;
  }

  List<Hazard> all() {
    return all;
  }

  /** The hazards that are neither ruled out nor assumed away. */
  List<Hazard> open() {
    return open;
  }
}
