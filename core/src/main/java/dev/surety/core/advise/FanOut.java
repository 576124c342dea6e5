package dev.surety.core.advise;

import dev.surety.core.facts.Facts;
import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Warning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** A sum, mean or count of a column whose rows a join may have repeated within one group. */
final class FanOut {
  private static final Set<String> SUMS = Set.of("sum", "fsum");
  private static final Set<String> PER_ROW = Set.of("avg", "favg", "count");

  private final Rel input;
  private final List<Expr> keys;
  private final Facts facts;
  private final BiPredicate<Rel, List<Expr>> provedUnique;
  private final Map<Set<Rel>, Boolean> repeated = new HashMap<>();

  private FanOut(
      Rel input, List<Expr> keys, Facts facts, BiPredicate<Rel, List<Expr>> provedUnique) {
    this.input = input;
    this.keys = keys;
    this.facts = facts;
    this.provedUnique = provedUnique;
  }

  static List<Warning> at(Rel node, Facts facts, BiPredicate<Rel, List<Expr>> provedUnique) {
    List<AggregateCall> calls;
    List<Assignment> keys;
    if (node instanceof Aggregate) {
      calls = ((Aggregate) node).aggregates();
      keys = ((Aggregate) node).keys();
    } else if (node instanceof GroupingSets) {
      calls = ((GroupingSets) node).aggregates();
      keys = ((GroupingSets) node).keys();
    } else {
      return List.of();
    }
    FanOut check =
        new FanOut(node.inputs().get(0), Lists.map(keys, Assignment::value), facts, provedUnique);
    return Lists.map(Lists.filter(calls, check::countsTwice), FanOut::warning);
  }

  private static Warning warning(AggregateCall call) {
    return new Warning(
        "fan_out",
        call
            + " may take in a row more than once, because a join can match it with several rows;"
            + " aggregate before the join, or declare the key that the join uses",
        call.position());
  }

  private boolean countsTwice(AggregateCall call) {
    String name = AggregateCatalogue.standardName(call.name());
    if (call.distinct() || !(SUMS.contains(name) || PER_ROW.contains(name))) {
      return false;
    }
    Grain measured = Grain.of(input, call.argument(0));
    if (!measured.isJoined() || !isRepeated(measured, call.filter())) {
      return false;
    }
    // To count or average what each row of the first table looks up in another is ordinary.
    return SUMS.contains(name) || isRepeated(Grain.ofFirstTable(input), call.filter());
  }

  private boolean isRepeated(Grain grain, Expr filter) {
    Boolean known = repeated.get(grain.tables());
    if (known == null) {
      known = !isOncePerGroup(grain, Literal.TRUE);
      repeated.put(grain.tables(), known);
    }
    return known && (filter.equals(Literal.TRUE) || !isOncePerGroup(grain, filter));
  }

  private boolean isOncePerGroup(Grain grain, Expr filter) {
    // A row that an outer join made up holds nothing to count.
    Expr real = Exprs.and(Lists.map(grain.numbers(), Exprs::isNotNull));
    Rel rows = Filter.of(grain.numbered(), Exprs.and(filter, real));
    List<Expr> key = Lists.concat(grain.numbers(), keys);
    return facts.of(rows).isKey(key) || provedUnique.test(rows, key);
  }
}
