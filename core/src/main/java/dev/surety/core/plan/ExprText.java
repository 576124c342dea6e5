package dev.surety.core.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Prints an expression as a person would write it: no implicit casts and few parentheses. */
public final class ExprText implements Expr.Visitor<String> {
  private static final int OR = 1;
  private static final int AND = 2;
  private static final int NOT = 3;
  private static final int COMPARISON = 4;
  private static final int SUM = 6;
  private static final int PRODUCT = 7;
  private static final int ATOM = 9;
  private static final Map<String, Integer> OPERATORS =
      Map.of(
          "or", OR, "and", AND, "||", 5, "+", SUM, "-", SUM, "*", PRODUCT, "/", PRODUCT, "//",
          PRODUCT, "%", PRODUCT);

  /** Each test's keyword, and that of its negation. */
  private static final Map<String, List<String>> TESTS =
      Map.of(
          "is_null", List.of("IS NULL", "IS NOT NULL"),
          "is_not_distinct_from", List.of("IS NOT DISTINCT FROM", "IS DISTINCT FROM"),
          "in", List.of("IN", "NOT IN"),
          "~~", List.of("LIKE", "NOT LIKE"),
          "~~*", List.of("ILIKE", "NOT ILIKE"));

  private static final ExprText PRINTER = new ExprText();

  private ExprText() {}

  public static String of(Expr expr) {
    return expr.accept(PRINTER);
  }

  static String of(AggregateCall call) {
    return call.name().equals("count_star")
        ? "count(*)"
        : call.name() + "(" + (call.distinct() ? "DISTINCT " : "") + list(call.arguments()) + ")";
  }

  /** The expressions, separated by commas. */
  public static String list(List<? extends Expr> exprs) {
    return String.join(", ", Lists.map(exprs, ExprText::of));
  }

  @Override
  public String column(Column column) {
    return Names.quoteIfNeeded(column.name());
  }

  @Override
  public String literal(Literal literal) {
    return LiteralText.sql(literal);
  }

  @Override
  public String cast(Cast cast) {
    return cast.implicit()
        ? of(cast.operand())
        : (cast.orNull() ? "TRY_CAST(" : "CAST(") + of(cast.operand()) + " AS " + cast.type() + ")";
  }

  @Override
  public String caseWhen(Case expr) {
    List<String> arms =
        Lists.zip(
            expr.conditions(),
            expr.results(),
            (condition, result) -> " WHEN " + of(condition) + " THEN " + of(result));
    boolean noElse = expr.otherwise().equals(Literal.nullOf(expr.type()));
    return "CASE"
        + String.join("", arms)
        + (noElse ? "" : " ELSE " + of(expr.otherwise()))
        + " END";
  }

  @Override
  public String subquery(Subquery subquery) {
    if (subquery.kind() == Subquery.Kind.ANY) {
      return "(" + list(subquery.operands()) + ") " + subquery.comparison() + " ANY (SELECT ...)";
    }
    return subquery.kind() == Subquery.Kind.EXISTS ? "EXISTS (SELECT ...)" : "(SELECT ...)";
  }

  @Override
  public String call(Call call) {
    String name = call.name();
    List<Expr> operands = call.operands();
    if (!call.template().isEmpty()) {
      return String.join(
              "",
              Lists.zip(
                  operands,
                  call.template(),
                  (operand, before) -> before + tighterThan(PRODUCT, operand)))
          + call.template().get(operands.size());
    }
    if (TESTS.containsKey(name)) {
      return test(call, false);
    }
    if (name.equals("not")) {
      return isTest(call.operand(0))
          ? test((Call) call.operand(0), true)
          : "NOT " + tighterThan(NOT, call.operand(0));
    }
    int level = level(call);
    if (level == ATOM && isWord(name)) {
      return name + "(" + list(operands) + ")";
    }
    if (operands.size() == 1) {
      return name + tighterThan(ATOM - 1, call.operand(0));
    }
    boolean associates = OPERATORS.containsKey(name);
    List<String> parts = new ArrayList<>();
    for (Expr operand : operands) {
      parts.add(tighterThan(associates && parts.isEmpty() ? level - 1 : level, operand));
    }
    return String.join(" " + name.toUpperCase(Locale.ROOT) + " ", parts);
  }

  private static String test(Call call, boolean negated) {
    List<Expr> rest = call.operands().subList(1, call.operands().size());
    String start =
        tighterThan(COMPARISON, call.operand(0))
            + " "
            + Objects.requireNonNull(TESTS.get(call.name())).get(negated ? 1 : 0);
    if (call.name().equals("in")) {
      return start + " (" + list(rest) + ")";
    }
    return rest.isEmpty() ? start : start + " " + tighterThan(COMPARISON, rest.get(0));
  }

  private static String tighterThan(int level, Expr expr) {
    return level(expr) > level ? of(expr) : "(" + of(expr) + ")";
  }

  private static int level(Expr expr) {
    if (expr instanceof Cast && ((Cast) expr).implicit()) {
      return level(((Cast) expr).operand());
    }
    if (expr instanceof Literal) {
      return of(expr).startsWith("-") ? ATOM - 1 : ATOM;
    }
    if (expr instanceof Subquery) {
      return ((Subquery) expr).kind() == Subquery.Kind.ANY ? COMPARISON : ATOM;
    }
    if (!(expr instanceof Call)) {
      return ATOM;
    }
    Call call = (Call) expr;
    if (call.name().equals("not")) {
      return isTest(call.operand(0)) ? COMPARISON : NOT;
    }
    if (isTest(call)) {
      return COMPARISON;
    }
    if (!isWord(call.name()) && call.operands().size() == 1) {
      return ATOM - 1;
    }
    return OPERATORS.getOrDefault(call.name(), isWord(call.name()) ? ATOM : COMPARISON);
  }

  private static boolean isTest(Expr expr) {
    return expr instanceof Call && TESTS.containsKey(((Call) expr).name());
  }

  private static boolean isWord(String name) {
    return Character.isLetter(name.charAt(0)) || name.charAt(0) == '_';
  }
}
