package dev.surety.core.function.logic;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import javax.annotation.Nullable;

/** Comparisons, connectives and the functions that choose among their operands. */
public final class LogicFunctions implements Family {
  /** A comparison of nested values, which a NULL inside them may make NULL. */
  private static final Rule NESTED_COMPARISON =
      new Rule() {
        @Override
        public Nulls nulls() {
          return Nulls.STRICT_OR_MORE;
        }
      };

  /** A choice among nested values, or a search for one: any value, or NULL. */
  private static final Rule NESTED_CHOICE =
      new Rule() {
        @Override
        public Nulls nulls() {
          return Nulls.CUSTOM;
        }
      };

  @Nullable
  @Override
  public Rule rule(Call call) {
    if (call.operands().isEmpty()) {
      return null;
    }
    switch (call.name()) {
      case "and":
        return Connective.AND;
      case "or":
        return Connective.OR;
      case "not":
        return Not.RULE;
      case "is_null":
        return IsNull.RULE;
      case "is_not_distinct_from":
        return NotDistinct.RULE;
      case "=":
        return comparison(call, Comparison.EQUAL);
      case "<>":
        return comparison(call, Comparison.UNEQUAL);
      case "<":
        return comparison(call, Comparison.LESS);
      case "<=":
        return comparison(call, Comparison.AT_MOST);
      case ">":
        return comparison(call, Comparison.GREATER);
      case ">=":
        return comparison(call, Comparison.AT_LEAST);
      case "in":
        return isNested(call) ? NESTED_CHOICE : InList.RULE;
      case "coalesce":
        return Coalesce.RULE;
      case "nullif":
        return isNested(call) || !call.operand(1).type().equals(call.type())
            ? NESTED_CHOICE
            : NullIf.RULE;
      case "greatest":
        return isNested(call) ? NESTED_CHOICE : Extreme.GREATEST;
      case "least":
        return isNested(call) ? NESTED_CHOICE : Extreme.LEAST;
      case "error":
        return new RaiseError(call);
      default:
        return null;
    }
  }

  private static Rule comparison(Call call, Comparison comparison) {
    return isNested(call) ? NESTED_COMPARISON : comparison;
  }

  private static boolean isNested(Call call) {
    return call.operand(0).type().isNested();
  }
}
