package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** IN, of a value and its list. Each method takes time in proportion to the list. */
enum InList implements Rule {
  RULE;

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet value = operands.get(0).withNull(false);
    List<ValueSet> items = items(operands);
    boolean mayMatch = items.stream().anyMatch(item -> !item.intersect(value).isEmpty());
    boolean mayMiss = !unmatched(value, items).isEmpty();
    return ValueSet.booleans(
            mayMiss && items.stream().noneMatch(item -> item.withNull(false).isEmpty()), mayMatch)
        .withNull(
            operands.get(0).mayBeNull()
                || (mayMiss && items.stream().anyMatch(ValueSet::mayBeNull)));
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet value = operands.get(0).withNull(false);
    List<ValueSet> items = items(operands);
    ValueSet narrowed = ValueSet.none(value.type()).withNull(result.mayBeNull());
    if (result.mayBeTrue()) {
      for (ValueSet item : items) {
        narrowed = narrowed.union(item.intersect(value));
      }
    }
    if (result.mayBeFalse()
        || (result.mayBeNull() && items.stream().anyMatch(ValueSet::mayBeNull))) {
      narrowed = narrowed.union(unmatched(value, items));
    }
    boolean isFalse = !result.mayBeTrue() && !result.mayBeNull();
    return Lists.concat(
        List.of(narrowed), isFalse ? Lists.map(items, item -> item.withNull(false)) : items);
  }

  @Override
  public Symbolic encode(Site site) {
    Symbolic value = site.operand(0);
    List<Symbolic> items = items(site.operands());
    List<Term> matches = new ArrayList<>();
    NavigableSet<BigDecimal> integers = new TreeSet<>();
    for (Symbolic item : items) {
      BigDecimal constant = item.value().constant();
      if (constant != null && item.isNull() == Term.FALSE && item.value().sort() == TermSort.INT) {
        integers.add(constant);
      } else {
        matches.add(item.isPresent().and(item.value().eq(value.value())));
      }
    }
    matches.addAll(runs(value.value(), integers));
    Term found = Term.any(matches);
    Term anyNull = Term.any(Lists.map(items, Symbolic::isNull));
    return site.result(value.isNull().or(anyNull.and(found.not())), found);
  }

  /** That the value is among the integers, with one term for each run of consecutive ones. */
  private static List<Term> runs(Term value, NavigableSet<BigDecimal> integers) {
    List<Term> runs = new ArrayList<>();
    BigDecimal start = null;
    for (BigDecimal at : integers) {
      start = start == null ? at : start;
      if (!integers.contains(at.add(BigDecimal.ONE))) {
        runs.add(
            start.compareTo(at) == 0
                ? value.eq(Term.integer(at))
                : value.between(Term.integer(start), Term.integer(at)));
        start = null;
      }
    }
    return runs;
  }

  private static ValueSet unmatched(ValueSet value, List<ValueSet> items) {
    List<Literal> certain = new ArrayList<>();
    for (ValueSet item : items) {
      Literal only = item.single();
      if (only != null) {
        certain.add(only);
      }
    }
    return value.without(certain);
  }

  private static <T> List<T> items(List<T> operands) {
    return operands.subList(1, operands.size());
  }
}
