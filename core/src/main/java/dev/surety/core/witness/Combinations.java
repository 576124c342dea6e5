package dev.surety.core.witness;

import dev.surety.core.function.number.Products;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the linear combinations of some terms that a formula compares with anything. */
final class Combinations {
  private static final int MAX_FOUND = 6;

  private final Set<Term> variables;
  private final Map<Term, List<Map<Term, BigDecimal>>> forms = new HashMap<>();
  private final Set<Term> visited = new HashSet<>();
  private final Set<Map<Term, BigDecimal>> found = new LinkedHashSet<>();

  private final Set<Map<Term, BigDecimal>> ratios = new LinkedHashSet<>();

  private Combinations(Set<Term> variables) {
    this.variables = variables;
  }

  /** Combinations of two or more variables, with whole coefficients. They are only suggestions. */
  static Set<Map<Term, BigDecimal>> comparedIn(Term formula, Set<Term> variables) {
    Combinations search = new Combinations(variables);
    search.visit(formula);
    return search.found;
  }

  /** For each quotient of one variable by another, their difference, which says if it is over 1. */
  static Set<Map<Term, BigDecimal>> dividedIn(Term formula, Set<Term> variables) {
    Combinations search = new Combinations(variables);
    search.visit(formula);
    return search.ratios;
  }

  static Map<Term, BigDecimal> scaled(Map<Term, BigDecimal> combination, BigDecimal factor) {
    Map<Term, BigDecimal> result = new LinkedHashMap<>();
    combination.forEach((variable, weight) -> result.put(variable, weight.multiply(factor)));
    return result;
  }

  private void visit(Term term) {
    if (!visited.add(term)) {
      return;
    }
    List<Term> sides = term.arguments();
    if ((term.operator().equals("<=") || term.operator().equals("="))
        && sides.get(0).sort() == TermSort.INT) {
      for (Map<Term, BigDecimal> form :
          sum(
              forms(sides.get(0)),
              Lists.map(forms(sides.get(1)), each -> scaled(each, BigDecimal.ONE.negate())))) {
        if (form.size() > 1 && found.size() < MAX_FOUND) {
          found.add(lowestTerms(form));
        }
      }
    }
    if (Products.isQuotient(term) && ratios.size() < MAX_FOUND) {
      addRatio(sides.get(0), sides.get(1));
    }
    sides.forEach(this::visit);
  }

  private void addRatio(Term dividend, Term divisor) {
    List<Term> above = variablesIn(dividend, new HashSet<>());
    List<Term> below = variablesIn(divisor, new HashSet<>());
    if (above.size() == 1 && below.size() == 1 && !above.equals(below)) {
      Map<Term, BigDecimal> difference = new LinkedHashMap<>();
      difference.put(below.get(0), BigDecimal.ONE);
      difference.put(above.get(0), BigDecimal.ONE.negate());
      ratios.add(difference);
    }
  }

  /** The variables that a number is computed from, leaving out those in its conditions. */
  private List<Term> variablesIn(Term term, Set<Term> seen) {
    if (term.sort() == TermSort.BOOL || !seen.add(term)) {
      return List.of();
    }
    return variables.contains(term)
        ? List.of(term)
        : Lists.flatMap(term.arguments(), part -> variablesIn(part, seen));
  }

  /** The term's part that is linear in the variables: one for each way through its conditions. */
  private List<Map<Term, BigDecimal>> forms(Term term) {
    List<Map<Term, BigDecimal>> known = forms.get(term);
    if (known == null) {
      known = derive(term).stream().distinct().limit(MAX_FOUND).collect(Collectors.toList());
      forms.put(term, known);
    }
    return known;
  }

  private List<Map<Term, BigDecimal>> derive(Term term) {
    List<Term> parts = term.arguments();
    if (variables.contains(term)) {
      return List.of(Map.of(term, BigDecimal.ONE));
    }
    if (term.operator().equals("+")) {
      return sum(forms(parts.get(0)), forms(parts.get(1)));
    }
    BigDecimal factor = term.operator().equals("*") ? parts.get(0).constant() : null;
    if (factor != null) {
      return Lists.map(forms(parts.get(1)), form -> scaled(form, factor));
    }
    List<Map<Term, BigDecimal>> branches =
        term.operator().equals("ite")
            ? Lists.filter(
                Lists.concat(forms(parts.get(1)), forms(parts.get(2))), form -> !form.isEmpty())
            : List.of();
    return branches.isEmpty() ? List.of(Map.of()) : branches;
  }

  private static List<Map<Term, BigDecimal>> sum(
      List<Map<Term, BigDecimal>> left, List<Map<Term, BigDecimal>> right) {
    return Lists.flatMap(
        left,
        one ->
            Lists.map(
                right,
                other -> {
                  Map<Term, BigDecimal> both = new LinkedHashMap<>(one);
                  other.forEach(
                      (variable, weight) -> both.merge(variable, weight, BigDecimal::add));
                  both.values().removeIf(weight -> weight.signum() == 0);
                  return both;
                }));
  }

  private static Map<Term, BigDecimal> lowestTerms(Map<Term, BigDecimal> form) {
    BigInteger divisor =
        form.values().stream()
            .map(BigDecimal::toBigInteger)
            .reduce(BigInteger.ZERO, BigInteger::gcd);
    Map<Term, BigDecimal> result = new LinkedHashMap<>();
    form.forEach(
        (variable, weight) ->
            result.put(variable, new BigDecimal(weight.toBigInteger().divide(divisor))));
    return result;
  }
}
