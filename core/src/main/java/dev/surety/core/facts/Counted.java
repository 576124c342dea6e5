package dev.surety.core.facts;

import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.function.aggregate.AggregateRule;
import dev.surety.core.function.aggregate.Group;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows that one aggregate or window call takes in: those that FILTER and its NULLs leave. */
final class Counted {
  private final AggregateCall call;
  private final AggregateRule rule;
  private final RelationFacts input;
  private final Narrowing row;
  private final boolean all;

  Counted(AggregateCall call, RelationFacts input, boolean ignoreNulls) {
    this.call = call;
    this.rule = AggregateCatalogue.rule(call);
    this.input = input;
    List<Expr> skipping = call.arguments().subList(0, ignoreNulls ? 1 : 0);
    List<Expr> conditions =
        input.row.resolve(
            Lists.concat(
                Exprs.conjuncts(call.filter()),
                Terms.notNull(Lists.concat(skipping, rule.skipsNullsOf()))));
    this.all = input.row.holds(conditions);
    this.row = input.row.narrowing();
    if (!all) {
      conditions.forEach(condition -> row.assume(condition, Sets.TRUE));
    }
  }

  AggregateRule rule() {
    return rule;
  }

  /** What the function sees of a group or frame of so many rows. */
  Group group(long minRows, long maxRows) {
    List<ValueSet> arguments = Lists.map(call.arguments(), this::values);
    long most = row.isImpossible() ? 0 : maxRows;
    long least = all ? Math.min(minRows, most) : 0;
    if (call.distinct()) {
      most = Math.min(most, arguments.stream().map(Sets::size).reduce(1L, Counts::times));
      least = Math.min(least, 1);
    }
    return new Group(arguments, least, most);
  }

  private ValueSet values(Expr argument) {
    ValueSet set = row.values(input.row.resolve(argument));
    return rule.skipsNullsOf().contains(argument) ? set.withNull(false) : set;
  }

  /** Where the result is one member's value, it is included in what that value is. */
  List<Inclusion> inclusions(List<Expr> groupKeys) {
    if (!rule.picksMember() || !Terms.isStable(call.argument(0))) {
      return List.of();
    }
    Expr argument = input.row.resolve(call.argument(0));
    Narrowing picked = row.fork();
    picked.assume(Exprs.isNotNull(argument), Sets.TRUE);
    List<Inclusion> result = new ArrayList<>();
    for (Inclusion each : input.inclusions) {
      if (!each.targetsOf(argument).isEmpty()
          && each.guard.stream().allMatch(condition -> Sets.isTrue(picked.values(condition)))) {
        Map<Expr, Expr> values = new LinkedHashMap<>();
        groupKeys.forEach(key -> each.targetsOf(key).forEach(target -> values.put(target, key)));
        each.targetsOf(argument).forEach(target -> values.put(target, call.output()));
        result.add(new Inclusion(List.of(Exprs.isNotNull(call.output())), each.table, values));
      }
    }
    return result;
  }
}
