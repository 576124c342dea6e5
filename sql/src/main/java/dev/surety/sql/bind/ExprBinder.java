package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * Binds expressions over the rows of a FROM. Subclasses add what a part of a SELECT may also use:
 * aliases, groups, aggregates and windows.
 */
class ExprBinder {
  private static final Map<String, String> COMPARISONS =
      Map.of(
          "COMPARE_EQUAL", "=",
          "COMPARE_NOTEQUAL", "<>",
          "COMPARE_LESSTHAN", "<",
          "COMPARE_LESSTHANOREQUALTO", "<=",
          "COMPARE_GREATERTHAN", ">",
          "COMPARE_GREATERTHANOREQUALTO", ">=",
          "COMPARE_NOT_DISTINCT_FROM", "is_not_distinct_from");

  /** Functions that SQL calls without brackets. */
  private static final Map<String, String> BARE_FUNCTIONS =
      Map.ofEntries(
          Map.entry("current_catalog", "current_catalog"),
          Map.entry("current_date", "current_date"),
          Map.entry("current_role", "current_role"),
          Map.entry("current_schema", "current_schema"),
          Map.entry("current_time", "get_current_time"),
          Map.entry("current_timestamp", "get_current_timestamp"),
          Map.entry("current_user", "current_user"),
          Map.entry("localtime", "current_localtime"),
          Map.entry("localtimestamp", "current_localtimestamp"),
          Map.entry("session_user", "session_user"),
          Map.entry("user", "user"));

  final Context context;
  final Session session;
  final Typer typer;
  final Scope scope;
  private final String place;
  private boolean readFromInside;
  private boolean readsOutside;

  /** A binder for a part of a query that errors call {@code place}, such as "WHERE". */
  ExprBinder(Context context, Scope scope, String place) {
    this.context = context;
    this.session = context.session;
    this.typer = session.typer;
    this.scope = scope;
    this.place = place;
  }

  /** The key of the group, if any, that a qualified expression is. */
  @Nullable
  Term groupKey(Node node) {
    return null;
  }

  Term column(Node resolved) {
    return session.term((Column) resolved.get("column"));
  }

  /** The value of the output column, if any, that a bare name stands for. */
  @Nullable
  Term alias(Node name) {
    return null;
  }

  List<String> aliases() {
    return List.of();
  }

  Term aggregate(Node call) {
    throw notAllowed("an aggregate", call);
  }

  Term window(Node call) {
    throw notAllowed("a window function", call);
  }

  Term unnest(Node call) {
    throw notAllowed("UNNEST", call);
  }

  Term grouping(Node call) {
    throw notAllowed("GROUPING", call);
  }

  final PlanException notAllowed(String what, Node at) {
    return Errors.invalid(what + " is not allowed in " + place, at);
  }

  /** Whether a query inside has read a column through this binder. */
  final boolean isReadFromInside() {
    return readFromInside;
  }

  /** Whether this binder has read a column of a query around its own. */
  final boolean readsOutside() {
    return readsOutside;
  }

  /** Binds an expression as written. */
  final Term read(Node written) {
    return bind(scope.qualify(written));
  }

  /** Binds a qualified expression as a BOOLEAN. */
  final Expr condition(Node node) {
    return typer.condition(bind(node), node.position());
  }

  final List<Term> bindAll(List<Node> nodes) {
    List<Term> terms = new ArrayList<>();
    for (Node node : nodes) {
      terms.add(bind(node));
    }
    return terms;
  }

  /** Binds an expression that {@link Scope#qualify} has seen. */
  final Term bind(Node node) {
    session.enter(node);
    Term key = groupKey(node);
    Term term = key != null ? key : dispatch(node);
    session.leave();
    return term;
  }

  private Term dispatch(Node node) {
    int position = node.position();
    switch (node.kind()) {
      case Nodes.RESOLVED:
        return column(node);
      case "COLUMN_REF":
        return name(node);
      case Nodes.OUTER:
        return outer(node);
      case Nodes.WHOLE:
        return whole(node);
      case "LITERAL":
        return Term.literal((Literal) node.get("literal"));
      case "CONSTANT":
        return Term.literal(
            session
                .types
                .literal(node.node("value"), position)
                .orElseThrow(() -> Errors.unsupported("a constant of this type", node)));
      case "PARAMETER":
        return parameter(session.environment.param(node.text("identifier"), position));
      case "CAST":
        Type type = session.types.read(node.node("cast_type"), position);
        return typer.cast(bind(node.node("child")), type, node.flag("try_cast"), position);
      case "COMPARISON":
        return Term.of(comparison(node));
      case "CONJUNCTION":
        return Term.of(conjunction(node));
      case "BETWEEN":
        return Term.of(
            typer.between(
                bind(node.node("input")),
                bind(node.node("lower")),
                bind(node.node("upper")),
                position));
      case "CASE":
        return caseWhen(node);
      case "OPERATOR":
        return Operators.bind(node, this);
      case "FUNCTION":
        return Functions.bind(node, this);
      case "WINDOW":
        return window(node);
      case "SUBQUERY":
        return Subqueries.bind(node, this);
      case "LAMBDA":
        // Outside a function that takes a lambda, the arrow extracts from JSON.
        return read(
            Nodes.function("json_extract", List.of(node.node("lhs"), node.node("expr")), position));
      case "STAR":
        throw notAllowed("*", node);
      default:
        throw Errors.unsupported(node.kind(), node);
    }
  }

  private Term parameter(Literal value) {
    return Term.literal(new Literal(typer.inZone(value.type()), value.value()));
  }

  /** A name that is no column here: an alias, a function, or something of the queries around. */
  private Term name(Node reference) {
    for (ExprBinder binder = this; binder != null; binder = binder.context.outer) {
      Optional<Node> column = binder == this ? Optional.empty() : binder.scope.resolve(reference);
      Term term = column.isPresent() ? binder.bind(column.get()) : binder.bareName(reference);
      if (term != null) {
        binder.readFromInside |= binder != this;
        readsOutside |= binder != this;
        return term;
      }
    }
    throw unknown(reference);
  }

  /** A column of the nearest query around that has it, or else the node's stand-in. */
  private Term outer(Node reference) {
    readsOutside = true;
    for (ExprBinder binder = context.outer; binder != null; binder = binder.context.outer) {
      Optional<Node> column = binder.scope.resolve(reference);
      if (column.isPresent()) {
        binder.readFromInside = true;
        return binder.bind(column.get());
      }
    }
    if (!reference.has("stand_in")) {
      String name = String.join(".", Nodes.names(reference));
      throw new PlanException(
          "unknown_column",
          "no query around this one has the column " + name,
          reference.position(),
          "a frame that reads an outer column can only be a subquery of the frame that has it");
    }
    return Term.of((Column) reference.get("stand_in"));
  }

  private Term whole(Node node) {
    Term term = bind(node.node("child"));
    String operation = node.text("name");
    if (!term.type().is(Type.Kind.INTEGER)) {
      throw new PlanException(
          Errors.TYPE,
          operation + " takes integers, and this is " + term.type(),
          node.position(),
          "cast it, or divide and round the quotient");
    }
    if (node.flag("copied") && Builtins.isVolatile(term.expr())) {
      throw Errors.unsupported(operation + " on a volatile value", node);
    }
    return term;
  }

  @Nullable
  private Term bareName(Node reference) {
    if (!Nodes.isBareName(reference) || reference.flag(Nodes.STRICT)) {
      return null;
    }
    Term alias = alias(reference);
    String function = BARE_FUNCTIONS.get(Names.fold(Nodes.lastName(reference)));
    return alias != null || function == null
        ? alias
        : bind(Nodes.function(function, List.of(), reference.position()));
  }

  private PlanException unknown(Node reference) {
    List<String> names = Nodes.names(reference);
    List<String> known = new ArrayList<>();
    for (ExprBinder binder = this; binder != null; binder = binder.context.outer) {
      for (Binding table : binder.scope.bindings()) {
        String prefix = names.size() > 1 ? table.alias() + "." : "";
        table.names().forEach(name -> known.add(prefix + name));
      }
      if (!reference.flag(Nodes.STRICT)) {
        known.addAll(binder.aliases());
      }
    }
    String written = String.join(".", names);
    known.removeIf(written::equalsIgnoreCase);
    return Errors.unknown("column", written, reference.position(), known);
  }

  static String comparison(String type, Node at) {
    String name = COMPARISONS.get(type);
    if (name == null) {
      throw Errors.unsupported(type, at);
    }
    return name;
  }

  private Expr comparison(Node node) {
    int position = node.position();
    boolean negated = node.type().equals("COMPARE_DISTINCT_FROM");
    String name = negated ? "is_not_distinct_from" : comparison(node.type(), node);
    Expr test =
        RowComparisons.expand(
            typer.compare(name, bind(node.node("left")), bind(node.node("right")), position));
    return negated ? not(test, position) : test;
  }

  static Expr not(Expr operand, int position) {
    return Typer.test("not", List.of(operand), position);
  }

  private Expr conjunction(Node node) {
    String name = node.type().equals("CONJUNCTION_AND") ? "and" : "or";
    List<Expr> operands = new ArrayList<>();
    for (Node child : node.children()) {
      Expr operand = condition(child);
      operands.addAll(Exprs.isCall(operand, name) ? operand.operands() : List.of(operand));
    }
    return Typer.test(name, operands, node.position());
  }

  private Term caseWhen(Node node) {
    List<Node> branches = node.nodes("case_checks");
    List<Node> tests = Lists.map(branches, branch -> branch.node("when_expr"));
    List<Term> conditions = bindAll(tests);
    // The parser copies x in CASE x WHEN, so the copies have one position.
    if (tests.size() > 1
        && tests.get(0).has("left")
        && tests.get(1).has("left")
        && tests.get(0).node("left").position() == tests.get(1).node("left").position()
        && Builtins.isVolatile(conditions.get(0).expr())) {
      throw Errors.unsupported("CASE on a volatile value", node);
    }
    List<Term> results = bindAll(Lists.map(branches, branch -> branch.node("then_expr")));
    return typer.caseWhen(conditions, results, bind(node.node("else_expr")), node.position());
  }

  /** One key of an ORDER BY. NULLs come last unless it says otherwise. */
  static SortKey sortKey(Node order, Expr value) {
    return new SortKey(
        value, order.type().startsWith("DESC"), order.text("null_order").endsWith("FIRST"));
  }

  final List<SortKey> sortKeys(List<Node> orders) {
    return Lists.map(orders, order -> sortKey(order, bind(order.node("expression")).expr()));
  }
}
