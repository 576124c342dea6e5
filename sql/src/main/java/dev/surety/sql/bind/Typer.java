package dev.surety.sql.bind;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Builds typed expressions as DuckDB would: it picks overloads, makes each implicit cast a node and
 * folds casts of literals. It knows nothing of syntax trees. Safe for use by many threads.
 *
 * <p>Each method takes the position of the operator, and throws a {@link PlanException} there if
 * the operands do not suit it.
 */
public final class Typer {
  /** The ways in which DuckDB finds one type for several operands. */
  public enum Rule {
    /** {@code =}, {@code <>} and IN. */
    EQUALITY,
    /** {@code <} and its kin, and BETWEEN. */
    ORDER,
    /** CASE, COALESCE, VALUES and comparisons with a subquery. */
    VALUE,
    /** Set operations, which fall back on text. */
    UNION
  }

  /** Operators whose overload does not depend on the value of a literal. */
  private static final Set<String> VALUE_BLIND = Builtins.words("+ - * / // % || ~~ ~~*");

  private static final Set<String> INTERVAL_CONSTRUCTORS =
      Builtins.words(
          "to_millennia to_centuries to_decades to_years to_quarters to_months to_weeks to_days "
              + "to_hours to_minutes to_seconds to_milliseconds to_microseconds");

  private final Signatures signatures;
  private final Constants constants;
  private final Types types;
  private final String zone;

  Typer(Signatures signatures, Constants constants, Types types, String zone) {
    this.signatures = signatures;
    this.constants = constants;
    this.types = types;
    this.zone = zone;
  }

  /** A call of a scalar function or operator that is not a macro. */
  public Term call(String name, List<Term> operands, int position) {
    return call(name, operands, List.of(), position);
  }

  /** A call that is written by a {@link Call#template()}, or plainly if that is empty. */
  Term call(String name, List<Term> operands, List<String> template, int position) {
    Signatures.Signature signature = signature(name, operands, template, position);
    if (signature.constant.isPresent()) {
      Literal value = signature.constant.get();
      return value.isNull() ? alwaysNull(value.type(), operands, position) : Term.literal(value);
    }
    Type type = signature.result;
    List<Expr> cast =
        type.is(Type.Kind.DECIMAL) && DecimalOperands.applyTo(name)
            ? DecimalOperands.cast(this, name, operands, signature, position)
            : castOperands(operands, signature, position);
    requireTypedNulls(name, operands, cast, template, position);
    return result(type, actual -> fold(new Call(name, cast, actual, position, template)));
  }

  /** NULL, once the operands are computed: DuckDB drops them, but one may raise, as 1 // 0 does. */
  private Term alwaysNull(Type type, List<Term> operands, int position) {
    List<Expr> computed =
        Lists.filter(Lists.map(operands, Term::expr), operand -> !isLeaf(operand));
    Expr touch =
        Exprs.and(
            Lists.<Expr, Expr>map(computed, each -> test("is_null", List.of(each), position)));
    return result(
        type,
        actual ->
            computed.isEmpty()
                ? Literal.nullOf(actual)
                : Case.of(touch, Literal.nullOf(actual), Literal.nullOf(actual)));
  }

  private static boolean isLeaf(Expr expr) {
    return expr instanceof Column || expr instanceof Literal;
  }

  /** A call whose operands DuckDB converts by itself, such as those inside a lambda. */
  Term opaqueCall(String name, List<Term> operands, List<String> template, int position) {
    List<Expr> exprs = Lists.map(operands, Term::expr);
    Type result = signature(name, operands, template, position).result;
    requireTypedNulls(name, operands, exprs, template, position);
    return result(result, type -> new Call(name, exprs, type, position, template));
  }

  /** A call of an aggregate function, into a new column. */
  public AggregateCall aggregate(
      String name,
      List<Term> arguments,
      boolean distinct,
      Expr filter,
      List<SortKey> order,
      int position) {
    Signatures.Signature signature = signature(name, arguments, List.of(), position);
    Type type = signature.result.equals(Types.UNTYPED) ? Type.INTEGER : inZone(signature.result);
    List<Expr> cast = castOperands(arguments, signature, position);
    requireTypedNulls(name, arguments, cast, List.of(), position);
    return new AggregateCall(new Column(name, type), name, cast, distinct, filter, order, position);
  }

  Signatures.Signature signature(String name, List<Term> operands, List<String> template, int at) {
    return signatures.call(
        Templates.orPlain(template, name, operands.size()),
        operands,
        !VALUE_BLIND.contains(name),
        at);
  }

  /** In a plan every NULL has a type, so the function must take it with the one that it got. */
  private void requireTypedNulls(
      String name, List<Term> written, List<Expr> typed, List<String> template, int at) {
    if (written.stream().noneMatch(Term::isUntyped)) {
      return;
    }
    String construct = "a NULL without a type as this argument of " + name;
    if (name.equals("typeof")) {
      throw PlanException.unsupported(construct, at);
    }
    List<Term> operands =
        Lists.zip(written, typed, (term, expr) -> term.isUntyped() ? Term.of(expr) : term);
    try {
      signature(name, operands, template, at);
    } catch (PlanException e) {
      throw PlanException.unsupported(construct, at);
    }
  }

  private List<Expr> castOperands(List<Term> operands, Signatures.Signature signature, int at) {
    return Lists.zip(
        operands,
        signature.operands,
        (operand, type) -> coerce(operand, type.orElse(operand.type()), at));
  }

  private Term result(Type type, Function<Type, Expr> build) {
    return type.equals(Types.UNTYPED)
        ? Term.untyped(build.apply(Type.INTEGER))
        : Term.of(build.apply(inZone(type)));
  }

  /** The parser spells {@code INTERVAL 3 DAY} as {@code to_days(trunc(3::DOUBLE)::INTEGER)}. */
  private Expr fold(Call call) {
    if (call.operands().size() != 1 || !(call.operand(0) instanceof Literal)) {
      return call;
    }
    Object value = ((Literal) call.operand(0)).value();
    if (call.name().equals("trunc") && value instanceof Double) {
      double number = (Double) value;
      return new Literal(call.type(), number < 0 ? Math.ceil(number) : Math.floor(number));
    }
    return INTERVAL_CONSTRUCTORS.contains(call.name())
        ? evaluate(Term.of(call), call.type()).map(Expr.class::cast).orElse(call)
        : call;
  }

  /** DuckDB's value of a constant, unless that is NULL or an error, or the term is no constant. */
  Optional<Literal> evaluate(Term term, Type type) {
    return Constants.sql(term).flatMap(sql -> constants.evaluate(List.of(sql), type, zone).get(0));
  }

  /** DuckDB's value, as text, of SQL for a constant; empty for NULL or an error. */
  Optional<String> evaluateText(String sql) {
    return constants.evaluate(List.of(sql), Type.VARCHAR, zone).get(0).map(LiteralText::cell);
  }

  /** One of {@code = <> < <= > >=} and {@code is_not_distinct_from}. */
  public Expr compare(String comparison, Term left, Term right, int position) {
    boolean orders = !comparison.equals("<>") && Exprs.COMPARISONS.contains(comparison);
    Rule rule = orders && !comparison.equals("=") ? Rule.ORDER : Rule.EQUALITY;
    return test(comparison, unify(rule, List.of(left, right), position), position);
  }

  /** Whether the first operand equals any of the others. */
  public Expr in(List<Term> operands, int position) {
    return test("in", unify(Rule.EQUALITY, operands, position), position);
  }

  /** Two comparisons, in the one type of all three operands. */
  public Expr between(Term value, Term low, Term high, int position) {
    List<Expr> all = unify(Rule.ORDER, List.of(value, low, high), position);
    return Copies.share(
        all.get(0),
        all.subList(1, 3),
        "BETWEEN",
        position,
        shared ->
            test(
                "and",
                List.of(
                    test(">=", List.of(shared, all.get(1)), position),
                    test("<=", List.of(shared, all.get(2)), position)),
                position));
  }

  public Term coalesce(List<Term> operands, int position) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    return result(
        commonType(Rule.VALUE, operands, position),
        type -> new Call("coalesce", coerce(operands, type, position), type, position, List.of()));
  }

  public Term caseWhen(List<Term> conditions, List<Term> results, Term otherwise, int position) {
    List<Expr> tests = Lists.map(conditions, condition -> condition(condition, position));
    return result(
        commonType(Rule.VALUE, Lists.concat(List.of(otherwise), results), position),
        type ->
            new Case(tests, coerce(results, type, position), coerce(otherwise, type, position)));
  }

  /** A call where both operands can have the first one's type, and otherwise a CASE. */
  public Term nullIf(Term value, Term other, int position) {
    if (value.isUntyped()) {
      return alwaysNull(Types.UNTYPED, List.of(value, other), position);
    }
    Type type = value.type();
    Type common = commonType(Rule.EQUALITY, List.of(value, other), position);
    Expr second = coerce(other, common, position);
    if (second instanceof Literal && DecimalOperands.holds(common, type)) {
      BigDecimal number = ((Literal) second).number();
      Literal narrow = number == null ? null : Constants.exactly(number, type);
      second = narrow == null ? second : narrow;
    }
    if (second.type().equals(type)) {
      return Term.of(new Call("nullif", List.of(value.expr(), second), type, position, List.of()));
    }
    Expr compared = second;
    return Term.of(
        Copies.share(
            value.expr(),
            List.of(compared),
            "NULLIF",
            position,
            shared ->
                Case.of(
                    test(
                        "=",
                        List.of(coerce(Term.of(shared), common, position), compared),
                        position),
                    Literal.nullOf(type),
                    shared)));
  }

  /** DuckDB's macro {@code split_part} as a call, since more is known of it than of its body. */
  Term splitPart(List<Term> operands, int position) {
    // Asked only to have operands of the wrong types refused.
    signature("split_part", operands, List.of(), position);
    List<Expr> cast =
        Lists.zip(
            operands,
            List.of(Type.VARCHAR, Type.VARCHAR, Type.BIGINT),
            (operand, type) -> coerce(operand, type, position));
    return Term.of(new Call("split_part", cast, Type.VARCHAR, position, List.of()));
  }

  /** A term as a BOOLEAN. */
  public Expr condition(Term term, int position) {
    return coerce(term, Type.BOOLEAN, position);
  }

  /** A boolean call of operands that already have the right types. */
  static Expr test(String name, List<Expr> operands, int position) {
    return new Call(name, operands, Type.BOOLEAN, position, List.of());
  }

  /** A cast that the user wrote. */
  public Term cast(Term operand, Type target, boolean orNull, int position) {
    Type type = inZone(target);
    if (type.equals(Types.UNTYPED)) {
      throw PlanException.unsupported("a cast to the type NULL", position);
    }
    return Term.of(convert(List.of(operand), type, orNull, false, position).get(0));
  }

  /** A term as {@code type}, by an implicit cast if it needs one. */
  public Expr coerce(Term term, Type type, int position) {
    return term.type().equals(type) ? term.expr() : coerce(List.of(term), type, position).get(0);
  }

  List<Expr> coerce(List<Term> terms, Type type, int position) {
    Type target = type.equals(Types.UNTYPED) ? Type.INTEGER : inZone(type);
    return convert(terms, target, false, true, position);
  }

  /** The terms, each cast to their common type. */
  public List<Expr> unify(Rule rule, List<Term> terms, int position) {
    return coerce(terms, commonType(rule, terms, position), position);
  }

  /** The common type, which is {@link Types#UNTYPED} if no term has one. */
  Type commonType(Rule rule, List<Term> terms, int position) {
    Term sofar = terms.get(0);
    for (Term next : terms.subList(1, terms.size())) {
      if (sofar.isUntyped() && next.isUntyped()) {
        continue;
      }
      Type type;
      if (sofar.isUntyped() || next.isUntyped() || sofar.type().equals(next.type())) {
        type = sofar.isUntyped() ? next.type() : sofar.type();
      } else {
        type = inZone(signatures.common(rule, sofar, next, position));
      }
      sofar = Term.of(new Column("", type));
    }
    return sofar.isUntyped() ? Types.UNTYPED : sofar.type();
  }

  private List<Expr> convert(
      List<Term> terms, Type type, boolean orNull, boolean implicit, int at) {
    List<Expr> results = new ArrayList<>();
    List<Integer> literals = new ArrayList<>();
    for (Term term : terms) {
      Expr expr = term.expr();
      if (expr.type().equals(type)) {
        results.add(expr);
      } else if (term.isUntyped() && isLeaf(expr)) {
        results.add(Literal.nullOf(type));
      } else if (!types.isSpellable(type)) {
        results.add(convertRow(expr, type, at));
      } else {
        if (expr instanceof Literal) {
          literals.add(results.size());
        }
        results.add(new Cast(expr, type, orNull, implicit, at));
      }
    }
    List<Optional<Literal>> folded =
        constants.cast(Lists.map(literals, index -> (Literal) terms.get(index).expr()), type, zone);
    for (int i = 0; i < literals.size(); i++) {
      if (folded.get(i).isPresent()) {
        results.set(literals.get(i), folded.get(i).get());
      }
    }
    return results;
  }

  /** No CAST can name the type of a row, so its fields are cast one by one. */
  private Expr convertRow(Expr row, Type type, int position) {
    List<Type> fields = types.rowFields(type);
    if (!Exprs.isCall(row, "row") || fields.size() != row.operands().size()) {
      throw PlanException.unsupported("a conversion to " + type, position);
    }
    List<Expr> cast =
        Lists.zip(row.operands(), fields, (field, to) -> coerce(Term.of(field), to, position));
    return new Call("row", cast, type, position, List.of());
  }

  Type inZone(Type type) {
    return Types.inZone(type, zone);
  }
}
