package dev.surety.sql.write;

import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/**
 * Replaces what DuckDB gets wrong by an equal form that it gets right. These are local, because the
 * alternative of turning off its expression rewriter also turns off constant folding.
 */
final class DuckDbRewrites {
  /** Functions that DuckDB knows can raise, and so never runs on a whole dictionary. */
  private static final Set<String> KNOWN_TO_THROW =
      Set.of("+", "-", "*", "/", "//", "%", "error", "sqrt", "ln", "log10", "log2");

  private DuckDbRewrites() {}

  /** An expression whose value is used. */
  static Expr value(Expr expr, Hazards hazards) {
    Expr result = expr.mapOperands(operand -> value(operand, hazards));
    if (!(result instanceof Call) || !((Call) result).template().isEmpty()) {
      return result;
    }
    Call call = (Call) result;
    String name = call.name();
    if (name.equals("or")) {
      return call.mapOperands(DuckDbRewrites::hideNullTests);
    }
    if (name.equals("nullif")) {
      return evaluateOnce(call);
    }
    if (name.equals("in")
        || name.equals("is_not_distinct_from")
        || Exprs.COMPARISONS.contains(name)) {
      return call.operands().stream().anyMatch(Hazards::isConstant)
          ? call.mapOperands(side -> isUnsafeToInvert(side) ? opaque(side) : side)
          : call;
    }
    return hazards.is(expr) && !KNOWN_TO_THROW.contains(name) ? avoidDictionary(call) : call;
  }

  /** An expression of which it matters only whether it is TRUE, so that NULL may become FALSE. */
  static Expr condition(Expr expr, Hazards hazards) {
    return Exprs.isCall(expr, "and") || Exprs.isCall(expr, "or")
        ? expr.mapOperands(operand -> condition(operand, hazards))
        : value(expr, hazards);
  }

  /** A column that is itself a sort key is read back from the key, where -0.0 has become 0.0. */
  static Expr key(Expr key) {
    Type type = key.type();
    boolean normalized = type.isFloating() || type.is(Type.Kind.INTERVAL) || type.isNested();
    return normalized ? opaque(key) : key;
  }

  /** An ASOF join sorts a NULL time as if it were a value, and matches it. */
  static AsOfJoin asOfJoin(AsOfJoin join) {
    Expr leftKnown = Exprs.isNotNull(join.leftTime());
    Expr rightKnown = Exprs.isNotNull(join.rightTime());
    return new AsOfJoin(
        join.outer(),
        join.left(),
        new Filter(join.right(), rightKnown),
        Exprs.and(join.condition(), Exprs.compare("=", leftKnown, rightKnown)),
        join.leftTime(),
        join.comparison(),
        join.rightTime(),
        join.position());
  }

  /** The same value, in a new flat vector, behind a node that no rewrite rule looks into. */
  private static Expr opaque(Expr expr) {
    return new Call(
        "coalesce", List.of(expr), expr.type(), expr.position(), List.of("coalesce(", ", NULL)"));
  }

  /**
   * {@code a = b OR (a IS NULL AND b IS NULL)} becomes IS NOT DISTINCT FROM, which is never NULL.
   */
  private static Expr hideNullTests(Expr disjunct) {
    if (!Exprs.isCall(disjunct, "and")
        || disjunct.operands().stream().filter(each -> Exprs.isCall(each, "is_null")).count() < 2) {
      return disjunct;
    }
    return opaque(disjunct);
  }

  /** NULLIF is a macro that repeats its first operand; a lambda's parameter is computed once. */
  private static Expr evaluateOnce(Call nullIf) {
    Expr first = nullIf.operand(0);
    if (!Hazards.isUnstable(first) && !nestsNullIf(first, 2)) {
      return nullIf;
    }
    List<String> template =
        List.of(
            "list_transform([struct_pack(a := ",
            ", b := ",
            ")], lambda pair: nullif(pair['a'], pair['b']))[1]");
    return new Call(nullIf.name(), nullIf.operands(), nullIf.type(), nullIf.position(), template);
  }

  private static boolean nestsNullIf(Expr expr, int depth) {
    int rest = Exprs.isCall(expr, "nullif") ? depth - 1 : depth;
    return rest == 0 || expr.operands().stream().anyMatch(operand -> nestsNullIf(operand, rest));
  }

  /**
   * To compare a column with a constant, DuckDB undoes casts and integer arithmetic. It then
   * forgets that TRY_CAST gives NULL, that a cast of a list can round, and that the least integer
   * has no negation.
   */
  private static boolean isUnsafeToInvert(Expr side) {
    if (Hazards.isConstant(side)) {
      return false;
    }
    if (side instanceof Cast) {
      Cast cast = (Cast) side;
      boolean fromText = cast.operand().type().is(Type.Kind.VARCHAR);
      return (!fromText && (cast.orNull() || cast.type().is(Type.Kind.OTHER)))
          || isUnsafeToInvert(cast.operand());
    }
    boolean product = Exprs.isCall(side, "*");
    if (!side.type().is(Type.Kind.INTEGER)
        || !(side instanceof Call && DuckDbDialect.ARITHMETIC.contains(((Call) side).name()))) {
      return false;
    }
    return side.operands().stream()
        .anyMatch(operand -> (product && mayBeMinusOne(operand)) || isUnsafeToInvert(operand));
  }

  private static boolean mayBeMinusOne(Expr expr) {
    if (expr instanceof Literal) {
      return BigDecimal.ONE.negate().equals(((Literal) expr).number());
    }
    return Hazards.isConstant(expr);
  }

  /**
   * A function with one operand that is not constant runs on every value of a stored dictionary,
   * whichever rows are asked for. Any of several operands can become constant when filters move.
   */
  private static Expr avoidDictionary(Call call) {
    return call.withOperands(
        Lists.map(call.operands(), each -> Hazards.isConstant(each) ? each : opaque(each)));
  }
}
