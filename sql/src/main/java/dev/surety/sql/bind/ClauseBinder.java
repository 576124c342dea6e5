package dev.surety.sql.bind;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Reads one clause. Its outline is found among its tokens, and DuckDB parses its expressions. */
final class ClauseBinder {
  static final List<String> FORMS =
      List.of(
          "not_null",
          "unique",
          "disjoint",
          "max_rows",
          "same_count",
          "deterministic",
          "equivalent",
          "approx");

  private final String text;
  private final Table subject;
  private final Session session;
  private Expr where = Literal.TRUE;

  /** Why the clause cannot be used, though it may be well-formed. */
  @Nullable private String obstacle;

  private ClauseBinder(String text, Table subject, Session session) {
    this.text = text;
    this.subject = subject;
    this.session = session;
  }

  static Clause bind(String text, Table subject, Session session) {
    ClauseBinder binder = new ClauseBinder(text, subject, session);
    Clause clause = binder.bind();
    return binder.obstacle == null ? clause : new Unsupported(text, Literal.TRUE, binder.obstacle);
  }

  private Clause bind() {
    List<Token> tokens = Limits.tokens(text);
    Lexer.requireBalanced(tokens);
    List<List<Token>> parts = Lexer.split(tokens, "where", 0);
    if (parts.size() > 2) {
      throw syntax(
          "a clause can have only one where",
          tokens.get(parts.get(0).size() + parts.get(1).size() + 1).start());
    }
    List<Token> body = parts.get(0);
    if (body.isEmpty()) {
      throw syntax("the clause is empty", 0);
    }
    Token first = body.get(0);
    if (parts.size() == 2) {
      where = condition(parts.get(1));
    }
    List<List<Token>> sides = Lexer.split(body, "references", 0);
    if (sides.size() == 2) {
      return references(sides.get(0), sides.get(1));
    }
    if (body.size() == 1 && first.is("deterministic")) {
      return new Deterministic(text, where);
    }
    String form = Names.fold(first.text());
    if (body.size() == 1 && form.equals("equivalent")) {
      return equivalent(List.of());
    }
    if (body.size() > 1 && body.get(1).is("(") && FORMS.contains(form)) {
      int close = Lexer.closing(body, 1);
      return form(form, body.subList(2, close), body.subList(close + 1, body.size()));
    }
    try {
      return new RowCondition(text, where, condition(body));
    } catch (PlanException e) {
      Optional<String> meant = Names.nearest(form, FORMS);
      if (e.position() == first.start() && e.code().startsWith("unknown_") && meant.isPresent()) {
        throw Errors.unknown("clause", first.text(), first.start(), FORMS);
      }
      throw e;
    }
  }

  private Clause form(String form, List<Token> inside, List<Token> rest) {
    if (form.equals("disjoint")) {
      return disjoint(inside, rest);
    }
    if (!rest.isEmpty()) {
      throw syntax("only where may follow " + form + "(...)", rest.get(0).start());
    }
    switch (form) {
      case "not_null":
        List<Expr> tests = Lists.map(terms(inside, subject), term -> Exprs.isNotNull(term.expr()));
        return new RowCondition(text, where, checked(Exprs.and(tests)));
      case "unique":
        return new Unique(text, where, key(inside));
      case "max_rows":
        return new MaxRows(text, where, count(inside));
      case "same_count":
        return new SameCount(text, where, table(inside));
      case "equivalent":
        return equivalent(inside);
      case "approx":
        condition(inside);
        return new Unsupported(text, where, "approx needs bounds on the error of doubles");
      default:
        throw syntax(form + " takes no brackets", 0);
    }
  }

  private Clause equivalent(List<Token> inside) {
    Observations.validate(text, inside);
    return new Unsupported(text, where, "equivalent needs a comparison of engines");
  }

  private Clause disjoint(List<Token> inside, List<Token> rest) {
    List<Term> ends = terms(inside, subject);
    if (ends.size() != 2) {
      throw syntax("disjoint takes the two ends of a range", inside.get(0).start());
    }
    if (!rest.isEmpty() && !rest.get(0).is("by")) {
      throw syntax("only by or where may follow disjoint(...)", rest.get(0).start());
    }
    List<Expr> key = rest.isEmpty() ? List.of() : key(unbracketed(rest.subList(1, rest.size())));
    List<Expr> range = unify(Typer.Rule.ORDER, ends.get(0), ends.get(1), inside.get(0).start());
    return new Disjoint(text, where, range.get(0), range.get(1), key);
  }

  private Clause references(List<Token> own, List<Token> other) {
    int open = Lexer.split(other, "(", 0).get(0).size();
    if (open == other.size() || Lexer.closing(other, open) != other.size() - 1) {
      throw syntax("references takes a table and its columns, as in t(id)", text.length());
    }
    Table target = table(other.subList(0, open));
    List<Term> key = terms(unbracketed(own), subject);
    List<Term> targetKey = terms(other.subList(open + 1, other.size() - 1), target);
    int position = other.get(0).start();
    if (key.size() != targetKey.size()) {
      throw syntax("both sides of references need the same number of columns", position);
    }
    List<List<Expr>> pairs =
        Lists.zip(
            key, targetKey, (left, right) -> unify(Typer.Rule.EQUALITY, left, right, position));
    return new References(
        text,
        where,
        Lists.map(pairs, pair -> pair.get(0)),
        target,
        Lists.map(pairs, pair -> pair.get(1)));
  }

  private List<Expr> unify(Typer.Rule rule, Term left, Term right, int position) {
    List<Expr> both = List.of(checked(left.expr()), checked(right.expr()));
    return obstacle != null ? both : session.typer.unify(rule, List.of(left, right), position);
  }

  private Table table(List<Token> path) {
    List<List<Token>> parts = Lexer.split(path, ".", path.isEmpty() ? 0 : path.get(0).depth());
    if (!parts.stream().allMatch(part -> part.size() == 1 && part.get(0).isName())) {
      throw syntax(
          "a table's name is expected", path.isEmpty() ? text.length() : path.get(0).start());
    }
    String name = String.join(".", Lists.map(parts, part -> part.get(0).name()));
    return Names.fold(name).equals(Names.fold(subject.name()))
            && session.environment.find(name).isEmpty()
        ? subject
        : session.environment.table(name, path.get(0).start());
  }

  private long count(List<Token> inside) {
    Expr count = term(inside, subject).expr();
    BigDecimal number = count instanceof Literal ? ((Literal) count).number() : null;
    if (number == null
        || !count.type().isNumeric()
        || number.signum() < 0
        || Constants.exactly(number, Type.BIGINT) == null) {
      throw Errors.of(
          Errors.TYPE, "max_rows takes a whole number, 0 or more", inside.get(0).start());
    }
    return number.longValueExact();
  }

  private List<Expr> key(List<Token> list) {
    return Lists.map(terms(list, subject), term -> checked(term.expr()));
  }

  private List<Term> terms(List<Token> list, Table table) {
    int depth = list.isEmpty() ? 0 : list.get(0).depth();
    return Lists.map(Lexer.split(list, ",", depth), item -> term(item, table));
  }

  private Expr condition(List<Token> tokens) {
    Term term = term(tokens, subject);
    int position = tokens.get(0).start();
    if (!term.type().is(Type.Kind.BOOLEAN) && !term.isUntyped()) {
      throw Errors.of(
          Errors.TYPE, "a condition must be a BOOLEAN, and this is " + term.type(), position);
    }
    return checked(session.typer.condition(term, position));
  }

  /** An expression over a table; NULL, with the obstacle noted, if it cannot be read. */
  private Term term(List<Token> tokens, Table table) {
    if (tokens.isEmpty()) {
      throw syntax("an expression is missing", text.length());
    }
    Token first = tokens.get(0);
    Scope scope = session.scopeOf(table);
    // A plain column needs no parser, and a schema may declare thousands.
    if (tokens.size() == 1 && first.isName()) {
      Optional<UsingColumn> column = scope.unqualified(first.name(), first.start());
      if (column.isPresent()) {
        return Term.of((Column) column.get().value(first.start()).get("column"));
      }
    }
    try {
      return session.expression(Lexer.span(text, tokens), first.start(), table);
    } catch (PlanException e) {
      note(e);
      return Term.NULL;
    }
  }

  private Expr checked(Expr expr) {
    if (!Plans.subqueries(expr).isEmpty()) {
      obstacle = "a subquery in a clause is not supported";
    } else if (Builtins.isVolatile(expr)) {
      obstacle = "a volatile function in a clause is not supported";
    }
    try {
      Collations.requireNone(expr, Expr.NOWHERE);
    } catch (PlanException e) {
      note(e);
    }
    return expr;
  }

  private void note(PlanException error) {
    if (!Errors.isUnsupported(error)) {
      throw error;
    }
    obstacle = error.getMessage();
  }

  private static List<Token> unbracketed(List<Token> tokens) {
    boolean bracketed =
        !tokens.isEmpty() && tokens.get(0).is("(") && Lexer.closing(tokens, 0) == tokens.size() - 1;
    return bracketed ? tokens.subList(1, tokens.size() - 1) : tokens;
  }

  private static PlanException syntax(String message, int position) {
    return Errors.of(Errors.SYNTAX, message, position);
  }
}
