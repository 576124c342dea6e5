package dev.surety.core.rewrite;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.function.aggregate.AggregateRule;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Raises where an aggregate or window function makes an infinity out of finite values, a NaN out of
 * numbers, or a DECIMAL with too many digits. Further aggregates over the same rows tell what went
 * in, and a projection above compares that with what came out.
 */
final class AggregateFaults {
  private final Map<Column, Expr> tests = new HashMap<>();
  private final Map<Column, List<AggregateCall>> witnesses = new HashMap<>();

  private AggregateFaults() {}

  /** {@code guarded}, which is {@code original} over guarded expressions, with its calls tested. */
  static Rel raise(Rel original, Rel guarded, RaiseOnFaults.Choice choice) {
    AggregateFaults faults = new AggregateFaults();
    for (AggregateCall call : Plans.aggregateCalls(original)) {
      AggregateRule rule = AggregateCatalogue.rule(call);
      boolean computes = rule.canRaise() && rule.readsFrame() && !rule.picksMember();
      if (computes && choice.includes(FaultKind.OVERFLOW, call.position())) {
        faults.add(call);
      }
    }
    return faults.tests.isEmpty() ? guarded : faults.applyTo(guarded);
  }

  private void add(AggregateCall call) {
    Column result = call.output();
    Type type = result.type();
    Expr fault;
    if (type.isFloating()) {
      fault =
          Exprs.or(
              Exprs.and(test("isinf", result), Exprs.not(sawAny(call, "isinf"))),
              Exprs.and(test("isnan", result), Exprs.not(sawAny(call, "isnan"))));
    } else if (type.is(Type.Kind.DECIMAL)) {
      fault =
          Exprs.or(
              Exprs.compare(">", result, Literal.of(type, type.max())),
              Exprs.compare("<", result, Literal.of(type, type.min())));
    } else {
      return;
    }
    Expr error = RaiseOnFaults.raise(FaultKind.OVERFLOW, call.toString());
    tests.put(result, Case.of(fault, error, Literal.FALSE));
  }

  /** Whether some row that the call aggregates has an argument that passes the test. */
  private Expr sawAny(AggregateCall call, String test) {
    List<Expr> floats = Lists.filter(call.arguments(), argument -> argument.type().isFloating());
    if (floats.isEmpty()) {
      return Literal.FALSE;
    }
    Expr passes = Exprs.or(Lists.map(floats, argument -> test(test, argument)));
    Expr counts = Exprs.and(Lists.map(call.arguments(), Exprs::isNotNull));
    Column saw = new Column("saw", Type.BOOLEAN);
    witnesses
        .computeIfAbsent(call.output(), output -> new ArrayList<>())
        .add(
            new AggregateCall(
                saw,
                "bool_or",
                List.of(Exprs.and(passes, counts)),
                false,
                call.filter(),
                List.of(),
                Expr.NOWHERE));
    return Exprs.isTrue(saw);
  }

  private static Expr test(String name, Expr value) {
    return Call.of(name, Type.BOOLEAN, value);
  }

  /** Each tested call gets a new column, so that the projection can make the old one. */
  private Rel applyTo(Rel node) {
    Map<Column, Column> raw = new HashMap<>();
    List<Assignment> outputs = new ArrayList<>();
    for (Column column : node.columns()) {
      Expr test = tests.get(column);
      if (test == null) {
        outputs.add(Assignment.keep(column));
      } else {
        raw.put(column, column.fresh());
        outputs.add(new Assignment(column, Plans.substitute(FaultTests.nullIf(test, column), raw)));
      }
    }
    return new Project(
        expand(
            node,
            call ->
                Lists.concat(
                    List.of(call.withOutput(raw.getOrDefault(call.output(), call.output()))),
                    witnesses.getOrDefault(call.output(), List.of()))),
        outputs);
  }

  private static Rel expand(Rel node, Function<AggregateCall, List<AggregateCall>> calls) {
    if (node instanceof Aggregate) {
      Aggregate old = (Aggregate) node;
      return new Aggregate(old.input(), old.keys(), Lists.flatMap(old.aggregates(), calls));
    }
    if (node instanceof GroupingSets) {
      GroupingSets old = (GroupingSets) node;
      List<AggregateCall> all = Lists.flatMap(old.aggregates(), calls);
      return new GroupingSets(old.input(), old.keys(), old.sets(), all, old.groupings());
    }
    Window old = (Window) node;
    List<WindowCall> all = new ArrayList<>();
    for (WindowCall each : old.calls()) {
      for (AggregateCall call : calls.apply(each.call())) {
        all.add(new WindowCall(call, each.frame(), each.ignoreNulls()));
      }
    }
    return new Window(old.input(), old.partition(), old.order(), all);
  }
}
