package dev.surety.core.witness;

import dev.surety.core.smt.Term;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The counts and exact sums of one group.
 *
 * <p>One lemma serves for all: a linear combination of sums is the sum of that combination over the
 * rows, so it is at least as large as its smallest term allows. It is stated for each sum, for
 * small sets of pairs, and for each combination that the goal compares.
 */
final class Sums {
  private static final int MAX_PAIRED = 4;

  private final Group group;
  private final Map<Term, Function<Row, Term>> parts = new LinkedHashMap<>();
  private final Map<Map<Term, BigDecimal>, Term> leastTerms = new HashMap<>();
  private final Set<Row> witnesses = new HashSet<>();
  private final Set<Term> counts = new HashSet<>();
  private boolean compared;

  Sums(Group group) {
    this.group = group;
    parts.put(group.size, row -> Term.of(1));
    Agenda agenda = group.owner.encoding.agenda;
    agenda.later(1, this::relateCompared);
    agenda.later(2, this::relatePairs);
  }

  /** The number of members that meet a condition, which {@code name} identifies. */
  Term count(Object name, Function<Row, Term> counted) {
    Term count = add(List.of("count", name), row -> counted.apply(row).ite(Term.of(1), Term.of(0)));
    counts.add(count);
    group.state(count.between(Term.of(0), group.size));
    return count;
  }

  /** The sum over all members of an integer, which {@code name} identifies. */
  Term add(Object name, Function<Row, Term> part) {
    Term sum = group.number(name);
    if (parts.putIfAbsent(sum, part) == null) {
      group.state(group.nonEmpty.not().implies(sum.eq(0)));
      group.state(group.size.eq(1).implies(sum.eq(part.apply(group.first))));
      // Where the goal compares several sums, that is most likely all it needs.
      Agenda agenda = group.owner.encoding.agenda;
      agenda.later(
          1,
          () -> {
            if (!compared) {
              boundBothWays(Map.of(sum, BigDecimal.ONE));
            }
          });
      agenda.later(2, () -> boundBothWays(Map.of(sum, BigDecimal.ONE)));
    }
    return sum;
  }

  /** The least of the terms of a sum, if the group is not empty. */
  Term leastTerm(Term sum) {
    return bound(Map.of(sum, BigDecimal.ONE));
  }

  Term term(Term sum, Row row) {
    return Objects.requireNonNull(parts.get(sum)).apply(row);
  }

  private void relateCompared() {
    Combinations.dividedIn(group.owner.encoding.goal(), parts.keySet()).forEach(this::bound);
    for (Map<Term, BigDecimal> combination :
        Combinations.comparedIn(group.owner.encoding.goal(), parts.keySet())) {
      compared = true;
      boundBothWays(combination);
      if (counts.containsAll(combination.keySet())
          && Set.copyOf(combination.values()).size() == 1) {
        boundBySize(combination.keySet());
      }
    }
  }

  /** Counts of conditions that exclude each other add up to no more than the size. */
  private void boundBySize(Set<Term> added) {
    Map<Term, BigDecimal> rest = new LinkedHashMap<>(Map.of(group.size, BigDecimal.ONE));
    added.forEach(count -> rest.put(count, BigDecimal.ONE.negate()));
    bound(rest);
    group.state(group.size.le(Long.MAX_VALUE));
  }

  private void relatePairs() {
    List<Term> sums = List.copyOf(parts.keySet());
    for (int i = 0; sums.size() <= MAX_PAIRED && group.first.depth() == 0 && i < sums.size(); i++) {
      for (int j = 0; j < i; j++) {
        Map<Term, BigDecimal> difference = new LinkedHashMap<>();
        difference.put(sums.get(j), BigDecimal.ONE);
        difference.put(sums.get(i), BigDecimal.ONE.negate());
        if (j > 0 || group.isCounted()) {
          boundBothWays(difference);
        }
      }
    }
  }

  private void boundBothWays(Map<Term, BigDecimal> combination) {
    bound(combination);
    bound(Combinations.scaled(combination, BigDecimal.ONE.negate()));
  }

  /** Bounds a combination from below, and returns its least term. */
  private Term bound(Map<Term, BigDecimal> combination) {
    Term known = leastTerms.get(combination);
    if (known != null) {
      return known;
    }
    Function<Row, Term> term = row -> combine(combination, sum -> term(sum, row));
    Term total = combine(combination, sum -> sum);
    Row lowest = group.witness(combination);
    witnesses.add(lowest);
    Term least = term.apply(lowest);
    group.state(group.nonEmpty.implies(group.has(lowest)));
    group.forEachMember(
        row -> {
          if (row != lowest && witnesses.contains(row)) {
            return Term.TRUE;
          }
          Term own = term.apply(row);
          Term other = row.isSameRow(group.first).ite(Term.of(0), term.apply(group.first));
          return Term.all(
              least.le(own),
              least.ge(0).implies(total.ge(own.plus(other))),
              least.ge(1).implies(total.ge(own.plus(group.size).minus(1))));
        });
    leastTerms.put(combination, least);
    return least;
  }

  private static Term combine(Map<Term, BigDecimal> combination, UnaryOperator<Term> valueOf) {
    Term total = Term.of(0);
    for (Map.Entry<Term, BigDecimal> each : combination.entrySet()) {
      total = total.plus(valueOf.apply(each.getKey()).times(Term.integer(each.getValue())));
    }
    return total;
  }
}
