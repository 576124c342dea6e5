package dev.surety.core.function;

import dev.surety.core.function.logic.LogicFunctions;
import dev.surety.core.function.nested.NestedFunctions;
import dev.surety.core.function.number.NumberFunctions;
import dev.surety.core.function.text.TextFunctions;
import dev.surety.core.function.time.TimeFunctions;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Objects;

/** Finds the {@link Rule} of a call or cast, and applies the parts that all rules share. */
public final class Catalogue {
  private static final List<Family> FAMILIES =
      List.of(
          new LogicFunctions(),
          new NumberFunctions(),
          new TextFunctions(),
          new TimeFunctions(),
          new NestedFunctions());

  /** Any other expression: it cannot itself raise, but for the row count of a subquery. */
  private static final Rule SYNTAX =
      new Rule() {
        @Override
        public Nulls nulls() {
          return Nulls.CUSTOM;
        }
      };

  private Catalogue() {}

  public static Rule rule(Expr expr) {
    if (!(expr instanceof Call || expr instanceof Cast)) {
      return SYNTAX;
    }
    for (Family family : FAMILIES) {
      Rule rule = expr instanceof Call ? family.rule((Call) expr) : family.rule((Cast) expr);
      if (rule != null) {
        return rule;
      }
    }
    return expr instanceof Call
        ? new UnknownFunction(((Call) expr).name(), Determinism.VOLATILE)
        : new UnknownCast((Cast) expr);
  }

  /** The rule of a call of which nothing is known but that its operands determine it. */
  public static Rule unknownButPure(Call call) {
    return new UnknownFunction(call.name(), Determinism.PURE);
  }

  /** Whether nothing is known of a call but its type. */
  public static boolean isUnknown(Expr expr) {
    return rule(expr) instanceof UnknownFunction;
  }

  public static Determinism determinism(Expr expr) {
    return rule(expr).determinism();
  }

  /** The ways in which this node itself raises, its operands apart. */
  public static List<Fault> faults(Expr expr) {
    return rule(expr).faults();
  }

  /** Whether this node could raise on some operands of its types, as an unknown function might. */
  public static boolean canRaise(Expr expr) {
    Rule rule = rule(expr);
    if (rule.faults().isEmpty()) {
      return rule instanceof UnknownFunction;
    }
    List<ValueSet> operands =
        Lists.map(
            expr.operands(),
            operand ->
                operand instanceof Literal
                    ? ValueSet.of((Literal) operand)
                    : ValueSet.any(operand.type()));
    return rule.faults().stream().anyMatch(fault -> isPossible(rule, fault, operands));
  }

  /** False only if no operands in these sets raise the fault, which is one of the rule's. */
  public static boolean isPossible(Rule rule, Fault fault, List<ValueSet> operands) {
    List<ValueSet> seen = seenBy(rule, operands);
    return seen.stream().noneMatch(ValueSet::isEmpty) && fault.isPossible(seen);
  }

  /**
   * A set that holds every result of a call or cast, on operands in these sets, that does not
   * raise.
   */
  public static ValueSet transfer(Expr expr, List<ValueSet> operands) {
    return transfer(expr, rule(expr), operands);
  }

  static ValueSet transfer(Expr expr, Rule rule, List<ValueSet> operands) {
    if (operands.stream().anyMatch(ValueSet::isEmpty)) {
      return ValueSet.none(expr.type());
    }
    List<ValueSet> seen = seenBy(rule, operands);
    ValueSet result =
        seen.stream().anyMatch(ValueSet::isEmpty)
            ? ValueSet.none(expr.type())
            : Objects.requireNonNullElse(rule.transfer(seen), ValueSet.any(expr.type()));
    if (rule.nulls() == Rule.Nulls.CUSTOM) {
      return result;
    }
    return result.withNull(
        operands.stream().anyMatch(ValueSet::mayBeNull)
            || (rule.nulls() == Rule.Nulls.STRICT_OR_MORE && result.mayBeNull()));
  }

  /** The operands, narrowed to those that can give a result in {@code result} without raising. */
  public static List<ValueSet> refine(Expr expr, ValueSet result, List<ValueSet> operands) {
    Rule rule = rule(expr);
    if (rule.nulls() != Rule.Nulls.CUSTOM && result.mayBeNull()) {
      return operands;
    }
    List<ValueSet> seen = seenBy(rule, operands);
    return result.isEmpty() || seen.stream().anyMatch(ValueSet::isEmpty)
        ? seen
        : Lists.zip(seen, rule.refine(result, seen), ValueSet::intersect);
  }

  private static List<ValueSet> seenBy(Rule rule, List<ValueSet> operands) {
    return rule.nulls() == Rule.Nulls.CUSTOM
        ? operands
        : Lists.map(operands, operand -> operand.withNull(false));
  }
}
