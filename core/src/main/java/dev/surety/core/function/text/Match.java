package dev.surety.core.function.text;

import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Characters;
import dev.surety.core.value.TextTheory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** That a text is one sequence of runs, as a term with its axioms. */
final class Match {
  private final TextTheory texts;
  private final Formula formula;
  private final Characters characters;
  private final List<Run> runs;
  private final Term text;
  private final String name;

  /** The places in {@link #runs} of those whose length may vary. */
  private final List<Integer> loose = new ArrayList<>();

  Match(TextTheory texts, List<Run> runs, Term text) {
    this.texts = texts;
    this.formula = texts.formula();
    this.characters = texts.characters();
    this.runs = runs;
    this.text = text;
    this.name = runs.toString();
    for (int i = 0; i < runs.size(); i++) {
      if (!runs.get(i).isFixed()) {
        loose.add(i);
      }
    }
  }

  Term term() {
    String known = texts.spelling(text);
    Optional<Boolean> decided =
        Optional.ofNullable(known).flatMap(new TextPattern(List.of(runs))::matches);
    if (decided.isPresent()) {
      return Term.of(decided.get());
    }
    Term matches = unknown("matches", TermSort.BOOL, List.of());
    return characters.define(
        matches,
        () -> {
          whenItMatches(matches);
          whenItDoesNot(matches);
        });
  }

  /** A match cuts the text somewhere into pieces, each of which fits its run. */
  private void whenItMatches(Term matches) {
    List<Term> lengths = new ArrayList<>();
    for (int i = 0; i < loose.size() - 1; i++) {
      lengths.add(unknown("run_" + i, TermSort.INT, List.of()));
    }
    List<Term> cuts = cuts(lengths);
    formula.axiom(matches.implies(lengthsFit(cuts)));
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      Term start = cuts.get(i);
      Term end = cuts.get(i + 1);
      if (run.characters().isAny()) {
        continue;
      }
      if (run.min() > 0) {
        formula.axiom(matches.implies(fits(run, start)));
      }
      if (run.max() > 1 || !run.isFixed()) {
        characters.everywhere(
            text,
            index -> Term.all(matches, index.ge(start), index.lt(end)).implies(fits(run, index)));
      }
    }
  }

  /** Otherwise every way to cut it fails. Each read suggests a place for one cut. */
  private void whenItDoesNot(Term matches) {
    if (loose.size() < 2) {
      formula.axiom(matches.or(fails(List.of())));
      return;
    }
    // The first piece ends at the read, and those between it and the last are as short as can be.
    long before = runs.subList(0, loose.get(0)).stream().mapToLong(Run::min).sum();
    List<Term> middle =
        Lists.map(loose.subList(1, loose.size() - 1), i -> Term.of(runs.get(i).min()));
    UnaryOperator<Term> law = length -> matches.or(fails(Lists.concat(List.of(length), middle)));
    Term shortest = Term.of(runs.get(loose.get(0)).min());
    formula.axiom(law.apply(shortest).and(law.apply(shortest.plus(1))));
    characters.searching(text, index -> law.apply(index.minus(before)));
  }

  private Term fails(List<Term> lengths) {
    List<Term> cuts = cuts(lengths);
    List<Term> ways = new ArrayList<>(List.of(lengthsFit(cuts).not()));
    Term misfit = unknown("misfit", TermSort.INT, lengths);
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      if (run.characters().isAny()) {
        continue;
      }
      ways.add(
          run.isFixed() && run.max() == 1
              ? fits(run, cuts.get(i)).not()
              : Term.all(
                  misfit.ge(cuts.get(i)), misfit.lt(cuts.get(i + 1)), fits(run, misfit).not()));
    }
    return Term.any(ways);
  }

  /** Where each run starts and the last ends, given the lengths of all loose ones but the last. */
  private List<Term> cuts(List<Term> lengths) {
    Term rest =
        texts.length(text).minus(runs.stream().filter(Run::isFixed).mapToLong(Run::min).sum());
    List<Term> cuts = new ArrayList<>(List.of(Term.of(0)));
    int used = 0;
    for (Run run : runs) {
      Term length = Term.of(run.min());
      if (!run.isFixed()) {
        length = used < lengths.size() ? lengths.get(used++) : rest;
        rest = rest.minus(length);
      }
      cuts.add(characters.position(cuts.get(cuts.size() - 1).plus(length)));
    }
    return cuts;
  }

  private Term lengthsFit(List<Term> cuts) {
    return cuts.get(runs.size())
        .eq(texts.length(text))
        .and(
            Term.all(
                Lists.map(loose, i -> runs.get(i).allows(cuts.get(i + 1).minus(cuts.get(i))))));
  }

  private Term fits(Run run, Term index) {
    return run.characters().contains(characters.at(text, index));
  }

  private Term unknown(String role, TermSort sort, List<Term> more) {
    return formula.apply(List.of(role, name), role, sort, Lists.concat(List.of(text), more));
  }
}
