package dev.surety.core.plan;

import java.util.List;
import java.util.Set;

/** Builds and takes apart boolean expressions. Compared operands must be of one type. */
public final class Exprs {
  public static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

  private Exprs() {}

  public static Expr compare(String comparison, Expr left, Expr right) {
    return Call.of(comparison, Type.BOOLEAN, left, right);
  }

  public static Expr notDistinct(Expr left, Expr right) {
    return compare("is_not_distinct_from", left, right);
  }

  public static Expr isNull(Expr operand) {
    return Call.of("is_null", Type.BOOLEAN, operand);
  }

  public static Expr isNotNull(Expr operand) {
    return not(isNull(operand));
  }

  /** TRUE where the condition is, and FALSE where it is FALSE or NULL. */
  public static Expr isTrue(Expr condition) {
    return notDistinct(condition, Literal.TRUE);
  }

  public static Expr isNotTrue(Expr condition) {
    return not(isTrue(condition));
  }

  public static Expr not(Expr operand) {
    if (operand.equals(Literal.TRUE) || operand.equals(Literal.FALSE)) {
      return Literal.of(operand.equals(Literal.FALSE));
    }
    return isCall(operand, "not")
        ? operand.operands().get(0)
        : Call.of("not", Type.BOOLEAN, operand);
  }

  public static Expr and(Expr... operands) {
    return and(List.of(operands));
  }

  public static Expr and(List<? extends Expr> operands) {
    return connect("and", Literal.TRUE, operands);
  }

  public static Expr or(Expr... operands) {
    return or(List.of(operands));
  }

  public static Expr or(List<? extends Expr> operands) {
    return connect("or", Literal.FALSE, operands);
  }

  /** The parts of a condition that are joined by AND; none for the literal TRUE. */
  public static List<Expr> conjuncts(Expr condition) {
    return flatten("and", Literal.TRUE, condition);
  }

  public static boolean isCall(Expr expr, String name) {
    return expr instanceof Call && ((Call) expr).name().equals(name);
  }

  private static Expr connect(String name, Literal neutral, List<? extends Expr> operands) {
    List<Expr> parts = Lists.flatMap(operands, operand -> flatten(name, neutral, operand));
    if (parts.isEmpty()) {
      return neutral;
    }
    return parts.size() == 1 ? parts.get(0) : Call.of(name, Type.BOOLEAN, parts);
  }

  private static List<Expr> flatten(String name, Literal neutral, Expr expr) {
    if (isCall(expr, name)) {
      return Lists.flatMap(expr.operands(), operand -> flatten(name, neutral, operand));
    }
    return expr.equals(neutral) ? List.of() : List.of(expr);
  }
}
