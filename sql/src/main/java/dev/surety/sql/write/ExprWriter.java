package dev.surety.sql.write;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.sql.write.Term.Level;
import dev.surety.sql.write.Term.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.annotation.Nullable;

/** Writes scalar expressions over the columns of one SELECT. */
final class ExprWriter implements Expr.Visitor<Term> {
  private static final Map<String, Level> OPERATORS =
      Map.of(
          "or", Level.OR,
          "and", Level.AND,
          "||", Level.CONCAT,
          "+", Level.SUM,
          "-", Level.SUM,
          "*", Level.PRODUCT,
          "/", Level.PRODUCT,
          "//", Level.PRODUCT,
          "%", Level.PRODUCT);

  /** Each test's keyword, and that of its negation. */
  private static final Map<String, List<String>> TESTS =
      Map.of(
          "is_null", List.of("IS NULL", "IS NOT NULL"),
          "is_not_distinct_from", List.of("IS NOT DISTINCT FROM", "IS DISTINCT FROM"),
          "in", List.of("IN", "NOT IN"),
          "~~", List.of("LIKE", "NOT LIKE"),
          "~~*", List.of("ILIKE", "NOT ILIKE"));

  private final Select select;
  private final Hazards hazards;
  @Nullable private final RelWriter queries;

  /** A writer for which {@code queries} writes the subqueries, if there are any. */
  ExprWriter(Select select, Hazards hazards, @Nullable RelWriter queries) {
    this.select = select;
    this.hazards = hazards;
    this.queries = queries;
  }

  /** An expression whose value is used. */
  Term value(Expr expr) {
    if (expr instanceof Column) {
      return select.term((Column) expr);
    }
    Term term = DuckDbRewrites.value(expr, hazards).accept(this);
    boolean once = Hazards.isUnstable(expr) || Hazards.isConstant(expr);
    boolean aggregated = false;
    for (Column column : Plans.columnsOf(expr)) {
      aggregated |= select.term(column).isAggregated();
    }
    return term.with(once ? Reach.ONCE : Reach.WHOLE, aggregated);
  }

  /** An expression of which it matters only whether it is TRUE. */
  Term condition(Expr expr) {
    return DuckDbRewrites.condition(expr, hazards).accept(this);
  }

  /** A key that rows are sorted or partitioned by. */
  Term key(Expr expr) {
    return value(DuckDbRewrites.key(expr));
  }

  /** The arguments of an aggregate or window function. */
  List<String> arguments(List<Expr> exprs) {
    List<Expr> rewritten = Lists.map(exprs, expr -> DuckDbRewrites.value(expr, hazards));
    return Lists.map(operands(rewritten, false), Term::text);
  }

  static String direction(SortKey key) {
    return (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : "");
  }

  @Override
  public Term column(Column column) {
    return select.term(column);
  }

  @Override
  public Term literal(Literal literal) {
    return Literals.alone(literal);
  }

  @Override
  public Term cast(Cast cast) {
    String operand = cast.operand().accept(this).text();
    return DuckDbDialect.cast(cast.orNull() ? "TRY_CAST" : "CAST", operand, cast.type());
  }

  @Override
  public Term caseWhen(Case expr) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i < expr.conditions().size(); i++) {
      text.append(" WHEN ").append(expr.conditions().get(i).accept(this).text());
      text.append(" THEN ").append(expr.results().get(i).accept(this).text());
    }
    if (!expr.otherwise().equals(Literal.nullOf(expr.type()))) {
      text.append(" ELSE ").append(expr.otherwise().accept(this).text());
    }
    return Term.atom(text.append(" END").toString());
  }

  @Override
  public Term subquery(Subquery subquery) {
    String query = Layout.nest(Objects.requireNonNull(queries).subquery(subquery, select));
    if (subquery.kind() != Subquery.Kind.ANY) {
      return Term.atom(subquery.kind() == Subquery.Kind.EXISTS ? "EXISTS " + query : query);
    }
    List<Term> operands = Lists.map(subquery.operands(), operand -> operand.accept(this));
    String left = operands.size() == 1 ? operands.get(0).within(Level.COMPARISON) : list(operands);
    String test = subquery.comparison().equals("=") ? "IN" : subquery.comparison() + " ANY";
    return Term.of(left + " " + test + " " + query, Level.COMPARISON);
  }

  @Override
  public Term call(Call call) {
    String name = call.name();
    if (!call.template().isEmpty()) {
      return template(call);
    }
    if (isTest(call)) {
      return test(call, false);
    }
    if (name.equals("not")) {
      return isTest(call.operand(0))
          ? test((Call) call.operand(0), true)
          : Term.of("NOT " + call.operand(0).accept(this).within(Level.COMPARISON), Level.NOT);
    }
    if (Exprs.COMPARISONS.contains(name)) {
      List<String> sides = Lists.map(operands(call.operands(), true), ExprWriter::compared);
      return Term.of(String.join(" " + name + " ", sides), Level.COMPARISON);
    }
    Level level = OPERATORS.get(name);
    if (level != null) {
      return operator(call, level);
    }
    String text = DuckDbDialect.function(name) + list(operands(call.operands(), false));
    // error() has no type of its own.
    return name.equals("error") ? DuckDbDialect.cast("CAST", text, call.type()) : Term.atom(text);
  }

  private Term operator(Call call, Level level) {
    Type type = call.type();
    boolean adapts = type.equals(Type.BIGINT) || type.equals(Type.INTEGER);
    List<Term> operands = operands(call.operands(), adapts);
    if (operands.size() == 1) {
      return Term.of(call.name() + operands.get(0).within(Level.SIGN), Level.SIGN);
    }
    List<String> parts = new ArrayList<>();
    for (Term operand : operands) {
      parts.add(parts.isEmpty() ? operand.leftOf(level) : operand.within(level));
    }
    return Term.of(String.join(" " + call.name().toUpperCase(Locale.ROOT) + " ", parts), level);
  }

  private Term test(Call call, boolean negated) {
    List<Term> operands = operands(call.operands(), true);
    List<Term> rest = operands.subList(1, operands.size());
    String keyword = Objects.requireNonNull(TESTS.get(call.name())).get(negated ? 1 : 0);
    String text = compared(operands.get(0)) + " " + keyword;
    if (!rest.isEmpty()) {
      text += " " + (call.name().equals("in") ? list(rest) : compared(rest.get(0)));
    }
    return Term.of(text, Level.COMPARISON);
  }

  private Term template(Call call) {
    List<Term> operands = operands(call.operands(), false);
    StringBuilder text = new StringBuilder(call.template().get(0));
    for (int i = 0; i < operands.size(); i++) {
      text.append(operands.get(i).within(Level.SIGN)).append(call.template().get(i + 1));
    }
    return Term.of(text.toString(), Level.UNKNOWN);
  }

  /**
   * The operands of one call. Bare digits take their type from the operands beside them, which is
   * wanted if those all have the literal's own type, and is prevented if one is of another.
   *
   * @param adapts whether the call brings its operands to one type
   */
  private List<Term> operands(List<Expr> operands, boolean adapts) {
    boolean uniform = operands.stream().map(Expr::type).distinct().count() == 1;
    boolean anchored = adapts && uniform && !operands.stream().allMatch(Literal.class::isInstance);
    boolean narrows = operands.stream().map(Expr::type).anyMatch(ExprWriter::narrowsIntegers);
    return Lists.map(
        operands,
        operand -> {
          if (operand instanceof Literal && Literals.canBeBare((Literal) operand)) {
            if (anchored && !isWholeDecimal(operand.type())) {
              return Literals.bare((Literal) operand);
            }
            if (narrows && operand.type().equals(Type.INTEGER)) {
              return Literals.cast((Literal) operand);
            }
          }
          return operand.accept(this);
        });
  }

  private static boolean isWholeDecimal(Type type) {
    return type.is(Type.Kind.DECIMAL) && type.scale() == 0;
  }

  private static boolean narrowsIntegers(Type type) {
    return type.is(Type.Kind.OTHER) || (type.is(Type.Kind.INTEGER) && !type.equals(Type.INTEGER));
  }

  private static boolean isTest(Expr expr) {
    return expr instanceof Call
        && TESTS.containsKey(((Call) expr).name())
        && ((Call) expr).template().isEmpty();
  }

  private static String compared(Term term) {
    return term.within(Level.COMPARISON);
  }

  private static String list(List<Term> terms) {
    return Layout.list(Lists.map(terms, Term::text));
  }
}
