package dev.surety.sql.write;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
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
    return value(expr, hazards, false);
  }

  /** An expression of which it matters only whether it is TRUE, so that NULL may become FALSE. */
  static Expr condition(Expr expr, Hazards hazards) {
    if (Exprs.isCall(expr, "or")) {
      return expr.mapOperands(operand -> hideDistinct(condition(operand, hazards)));
    }
    return Exprs.isCall(expr, "and")
        ? expr.mapOperands(operand -> condition(operand, hazards))
        : value(expr, hazards);
  }

  /** A column that is itself a sort key is read back from the key, where -0.0 has become 0.0. */
  static Expr key(Expr key) {
    String type = key.type().sql();
    return type.contains("DOUBLE") || type.contains("FLOAT") ? opaque(key) : key;
  }

  /**
   * The least and greatest of a whole column are read from a file's statistics, in which a float's
   * upper bound is NaN and a zero may have the other sign.
   */
  static AggregateCall total(AggregateCall call) {
    boolean extreme = call.name().equals("min") || call.name().equals("max");
    return extreme ? call.map(value -> value.type().isFloating() ? opaque(value) : value) : call;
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

  /**
   * Rewrites bottom-up.
   *
   * @param delicate whether a function above would raise on a value that no row asks for
   */
  private static Expr value(Expr expr, Hazards hazards, boolean delicate) {
    if (expr instanceof Column) {
      return delicate ? flat((Column) expr) : expr;
    }
    boolean plainCall = expr instanceof Call && ((Call) expr).template().isEmpty();
    boolean below =
        delicate
            || (plainCall && !KNOWN_TO_THROW.contains(((Call) expr).name()) && hazards.is(expr));
    Expr result = expr.mapOperands(operand -> value(operand, hazards, below));
    return plainCall ? call((Call) result) : result;
  }

  private static Expr call(Call call) {
    String name = call.name();
    if (name.equals("or")) {
      return call.mapOperands(disjunct -> hideDistinct(hideNullTests(disjunct)));
    }
    if (name.equals("nullif")) {
      return evaluateOnce(call);
    }
    if ((name.equals("+") || name.equals("*")) && call.type().is(Type.Kind.INTEGER)) {
      return keepOrder(call);
    }
    boolean compares =
        Exprs.COMPARISONS.contains(name)
            || name.equals("in")
            || name.equals("is_not_distinct_from");
    return compares && call.operands().stream().anyMatch(Hazards::isConstant)
        ? call.mapOperands(side -> isUnsafeToInvert(side) ? opaque(side) : side)
        : call;
  }

  /** The same value, behind a call that no optimizer looks into. */
  private static Expr opaque(Expr expr) {
    return Call.of("least", expr.type(), expr);
  }

  /**
   * The column, no longer dictionary-encoded. A function with one operand that is not constant runs
   * on every value of that operand's dictionary, whichever rows are asked for.
   */
  private static Expr flat(Column column) {
    List<Expr> twice = List.of(column, column);
    return column.type().is(Type.Kind.OTHER)
        ? new Call("list_extract", twice, column.type(), Expr.NOWHERE, List.of("[", ", ", "][1]"))
        : Call.of("least", column.type(), twice);
  }

  /**
   * {@code a = b OR (a IS NULL AND b IS NULL)} becomes IS NOT DISTINCT FROM, which is never NULL.
   */
  private static Expr hideNullTests(Expr disjunct) {
    long tests = disjunct.operands().stream().filter(each -> Exprs.isCall(each, "is_null")).count();
    return Exprs.isCall(disjunct, "and") && tests > 1 ? opaque(disjunct) : disjunct;
  }

  /**
   * An OR that is pushed into a scan skips blocks of NULLs, though they are distinct from a value.
   */
  private static Expr hideDistinct(Expr disjunct) {
    if (Exprs.isCall(disjunct, "and")) {
      return disjunct.mapOperands(DuckDbRewrites::hideDistinct);
    }
    Expr test = Exprs.isCall(disjunct, "not") ? disjunct.operands().get(0) : disjunct;
    boolean pushed =
        Exprs.isCall(test, "is_not_distinct_from")
            && test.operands().stream().anyMatch(Hazards::isConstant)
            && test.operands().stream()
                .noneMatch(side -> side.type().is(Type.Kind.BOOLEAN) && side instanceof Call);
    return pushed ? opaque(disjunct) : disjunct;
  }

  /** The constants of a chain are moved to its front, where they can overflow by themselves. */
  private static Expr keepOrder(Call chain) {
    if (countConstants(chain, chain.name()) < 2) {
      return chain;
    }
    return chain.mapOperands(
        part ->
            Exprs.isCall(part, chain.name()) && !Hazards.isConstant(part) ? opaque(part) : part);
  }

  private static int countConstants(Expr expr, String operator) {
    if (Exprs.isCall(expr, operator)) {
      return expr.operands().stream().mapToInt(part -> countConstants(part, operator)).sum();
    }
    return Hazards.isConstant(expr) ? 1 : 0;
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
   * To compare a column with a constant, DuckDB undoes casts, date_trunc and integer arithmetic. It
   * then forgets that TRY_CAST and date_trunc can give NULL, that a cast of a list can round, and
   * that the least integer has no negation.
   */
  private static boolean isUnsafeToInvert(Expr side) {
    if (Hazards.isConstant(side)) {
      return false;
    }
    if (Exprs.isCall(side, "date_trunc") || Exprs.isCall(side, "datetrunc")) {
      return true;
    }
    if (side instanceof Cast) {
      Cast cast = (Cast) side;
      boolean fromText = cast.operand().type().is(Type.Kind.VARCHAR);
      return !fromText
          && (cast.orNull() || cast.type().is(Type.Kind.OTHER) || isUnsafeToInvert(cast.operand()));
    }
    if (!side.type().is(Type.Kind.INTEGER) || !DuckDbDialect.isArithmetic(side)) {
      return false;
    }
    boolean product = Exprs.isCall(side, "*");
    return side.operands().stream()
        .anyMatch(operand -> (product && mayBeMinusOne(operand)) || isUnsafeToInvert(operand));
  }

  private static boolean mayBeMinusOne(Expr expr) {
    if (expr instanceof Cast) {
      return mayBeMinusOne(((Cast) expr).operand());
    }
    if (expr instanceof Literal && expr.type().is(Type.Kind.INTEGER)) {
      return BigDecimal.ONE.negate().equals(((Literal) expr).number());
    }
    return Hazards.isConstant(expr);
  }
}
