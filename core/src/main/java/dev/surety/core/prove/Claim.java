package dev.surety.core.prove;

import dev.surety.core.plan.Lists;
import dev.surety.core.refute.Seed;
import dev.surety.core.smt.Solver;
import dev.surety.core.witness.Obligation;
import dev.surety.core.witness.Questions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/** Something to prove: settled by the facts, or by all the obligations of any one of its proofs. */
final class Claim {
  private final Solver solver;
  private final boolean byFacts;
  private final Function<Questions, List<List<Obligation>>> ways;
  private final Questions questions;
  @Nullable private List<List<Obligation>> proofs;

  Claim(
      Solver solver,
      Questions questions,
      boolean byFacts,
      Function<Questions, List<List<Obligation>>> ways) {
    this.solver = solver;
    this.questions = questions;
    this.byFacts = byFacts;
    this.ways = ways;
  }

  /** Whether it is proved, by the facts or by the solver's stages up to {@code last}. */
  boolean isProved(Obligation.Stage last) {
    return byFacts || proof(proofs(), last).isPresent();
  }

  /** Whether it is proved with the effort that a hint deserves. */
  boolean isProved() {
    return isProved(Obligation.Stage.BUILT);
  }

  boolean isProvedByFacts() {
    return byFacts;
  }

  private Optional<List<Obligation>> proof(
      List<List<Obligation>> candidates, Obligation.Stage last) {
    return candidates.stream()
        .filter(parts -> parts.stream().allMatch(part -> part.prove(solver, last)))
        .findFirst();
  }

  private List<List<Obligation>> proofs() {
    if (proofs == null) {
      proofs = ways.apply(questions);
    }
    return proofs;
  }

  private List<Obligation> tried() {
    return proofs == null ? List.of() : Lists.flatMap(proofs, parts -> parts);
  }

  /** The solver's guesses at a counterexample so far. */
  List<Seed> seeds() {
    return Lists.flatMap(tried(), Obligation::seeds);
  }

  Optional<String> obstacle() {
    return tried().stream().map(Obligation::obstacle).flatMap(Optional::stream).findFirst();
  }

  /**
   * Scripts that show a proved claim: from the definitions alone if possible, else given the facts.
   * There are none for a rule of the facts that the solver cannot retrace.
   */
  List<String> certificates() {
    Obligation.Stage last = Obligation.Stage.NONLINEAR;
    return proof(ways.apply(questions.withoutFacts()), last)
        .map(parts -> scripts(parts, "from the definitions of the operators"))
        .or(
            () ->
                proof(proofs(), last)
                    .map(
                        parts ->
                            scripts(parts, "given the sets of values that the facts inferred")))
        .orElse(List.of());
  }

  private static List<String> scripts(List<Obligation> parts, String basis) {
    return Lists.map(parts, part -> "; " + basis + "\n" + part.certificate().orElseThrow());
  }
}
