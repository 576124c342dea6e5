package dev.surety.sql.bind;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Binds the functions that may stand in a FROM: series, UNNEST and the readers of files. */
final class TableFunctions {
  private TableFunctions() {}

  static Rel bind(Node table, Context context) {
    Node call = table.node("function");
    String name = Nodes.functionName(call);
    Session session = context.session;
    Calls.requirePlain(call);
    boolean numbered = table.text("with_ordinality").equals("WITH_ORDINALITY");
    if (numbered && !name.equals("unnest")) {
      throw Errors.unsupported(name + " WITH ORDINALITY", table);
    }
    Optional<ParsedQuery.Reference> file = Survey.reference(table);
    Optional<Scan> scan = file.map(session.environment::table).map(session::scan);
    if (call.children().stream().anyMatch(argument -> !argument.alias().isEmpty())
        || (scan.isPresent() && call.children().size() > 1)) {
      throw Errors.unsupported(name + " with options", table);
    }
    if (scan.isPresent()) {
      return scan.get();
    }
    if (!Set.of("range", "generate_series", "unnest").contains(name)) {
      throw Errors.unsupported("the table function " + name, table);
    }
    ExprBinder binder = new ExprBinder(context, Scope.EMPTY, "the arguments of " + name);
    List<Term> arguments = Lists.map(call.children(), binder::read);
    return name.equals("unnest")
        ? unnest(call, arguments, numbered, session)
        : series(call, arguments, session.typer);
  }

  /** The functions of the same names that give lists have the same overloads. */
  private static Rel series(Node call, List<Term> arguments, Typer typer) {
    String name = Nodes.functionName(call);
    Expr list = typer.call(name, arguments, call.position()).expr();
    List<Expr> cast = list.operands();
    if (!(list instanceof Call)) {
      throw Errors.unsupported(name + " of NULL", call);
    }
    return Series.of(new Column(name, cast.get(0).type()), cast, name.equals("generate_series"));
  }

  private static Rel unnest(Node call, List<Term> arguments, boolean numbered, Session session) {
    if (!numbered) {
      return new Unnest(Values.oneRow(), List.of(elements(call, arguments, session.typer)));
    }
    Assignment elements = elements(call, arguments, session.typer);
    Assignment list = Assignment.named("list", elements.value());
    Typer typer = session.typer;
    int position = call.position();
    Term length = typer.call("len", List.of(Term.of(list.column())), position);
    Term numbers =
        typer.call(
            "generate_series", List.of(Term.of(Literal.of(Type.BIGINT, 1)), length), position);
    Column number = new Column("ordinality", Type.BIGINT);
    Rel both =
        new Unnest(
            new Project(Values.oneRow(), List.of(list)),
            List.of(
                new Assignment(elements.column(), list.column()),
                new Assignment(number, numbers.expr())));
    return new Project(both, List.of(Assignment.keep(elements.column()), Assignment.keep(number)));
  }

  /** A column for the elements of the list that a call of UNNEST is given. */
  static Assignment elements(Node call, List<Term> arguments, Typer typer) {
    if (arguments.size() != 1) {
      throw Errors.unsupported("UNNEST with options", call);
    }
    Term list = arguments.get(0);
    Type element =
        Types.element(list.type())
            .orElseThrow(() -> Errors.unsupported("UNNEST of " + list.type(), call));
    return new Assignment(new Column("unnest", typer.inZone(element)), list.expr());
  }
}
