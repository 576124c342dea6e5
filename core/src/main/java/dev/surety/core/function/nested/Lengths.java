package dev.surety.core.function.nested;

import dev.surety.core.function.Entry;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.function.BiFunction;

/** Adds to the rules of list functions what they say of lengths. */
final class Lengths {
  private Lengths() {}

  static boolean isList(Type type) {
    return type.sql().endsWith("]");
  }

  /** A list with one element for each operand. */
  static Entry ofOperands(Entry rule, Call call) {
    return stating(
        rule, isList(call.type()), (site, list) -> length(site, list).eq(call.operands().size()));
  }

  /** A list with the elements of all its operands, of which a NULL one has none. */
  static Entry ofAll(Entry rule, Call call) {
    return stating(
        rule,
        isList(call.type()) && call.operands().stream().allMatch(each -> isList(each.type())),
        (site, list) ->
            length(site, list)
                .eq(
                    Lists.map(
                            site.operands(),
                            each -> each.isNull().ite(Term.of(0), length(site, each)))
                        .stream()
                        .reduce(Term.of(0), Term::plus)));
  }

  /** A list as long as the first operand. */
  static Entry same(Entry rule, Call call) {
    return fromList(
        rule, call, (site, list) -> length(site, list).eq(length(site, site.operand(0))));
  }

  /** A list no longer than the first operand. */
  static Entry atMost(Entry rule, Call call) {
    return fromList(
        rule, call, (site, list) -> length(site, list).le(length(site, site.operand(0))));
  }

  /** A search of the first operand, which is TRUE only if that has an element. */
  static Entry search(Entry rule, Call call) {
    return fromList(
        rule, call, (site, found) -> found.value().implies(length(site, site.operand(0)).ge(1)));
  }

  /** The element at an index, which counts from either end, and is NULL beyond them. */
  static Symbolic element(Site site) {
    Symbolic element = site.opaque();
    Term within = site.value(1).abs().between(Term.of(1), length(site, site.operand(0)));
    return element.onlyIf(within);
  }

  private static Entry fromList(Entry rule, Call call, BiFunction<Site, Symbolic, Term> truth) {
    return stating(
        rule,
        isList(call.operand(0).type()),
        (site, result) ->
            Term.all(Lists.map(site.operands(), Symbolic::isPresent))
                .implies(truth.apply(site, result)));
  }

  private static Entry stating(
      Entry rule, boolean applies, BiFunction<Site, Symbolic, Term> truth) {
    return !applies
        ? rule
        : rule.encoded(
            site -> {
              Symbolic result = site.opaque();
              Term present = rule.nulls() == Rule.Nulls.STRICT ? Term.TRUE : result.isPresent();
              site.formula().axiom(present.implies(truth.apply(site, result)));
              return result;
            });
  }

  private static Term length(Site site, Symbolic list) {
    return Elements.length(site.formula(), list);
  }
}
