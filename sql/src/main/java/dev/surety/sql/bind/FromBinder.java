package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds the tables of a FROM. */
final class FromBinder {
  private final Session session;
  private int unnamedSubqueries;

  private FromBinder(Session session) {
    this.session = session;
  }

  static From bind(Node table, Context context) {
    return new FromBinder(context.session).table(table, context);
  }

  private From table(Node table, Context context) {
    session.enter(table);
    From from = dispatch(table, context);
    session.leave();
    return new From(Modifiers.sample(from.plan, table), from.scope);
  }

  private From dispatch(Node table, Context context) {
    switch (table.type()) {
      case "EMPTY":
        return new From(Values.oneRow(), Scope.EMPTY);
      case "BASE_TABLE":
        return stored(table, context);
      case "SUBQUERY":
        Rel plan = QueryBinder.bind(table.node("subquery").node("node"), context);
        unnamedSubqueries += table.alias().isEmpty() ? 1 : 0;
        return named(
            plan, table, "unnamed_subquery" + (unnamedSubqueries > 1 ? unnamedSubqueries : ""));
      case "EXPRESSION_LIST":
        return named(values(table, context), table, "valueslist");
      case "TABLE_FUNCTION":
        String function = Nodes.functionName(table.node("function"));
        return named(TableFunctions.bind(table, context), table, function);
      case "PIVOT":
        From source = table(table.node("source"), context);
        return named(Pivots.bind(table, source, context), table, "__unnamed_pivot");
      case "JOIN":
        return join(table, context);
      default:
        throw Errors.unsupported(table.type(), table);
    }
  }

  private From join(Node join, Context context) {
    if (!join.alias().isEmpty()) {
      throw Errors.unsupported("an alias on a join", join);
    }
    From left = table(join.node("left"), context);
    ExprBinder lateral = new ExprBinder(context, left.scope, "a lateral join");
    From right = table(join.node("right"), context.inside(lateral));
    return Joins.bind(join, left, right, lateral.isReadFromInside(), context);
  }

  private From stored(Node table, Context context) {
    String name = table.text("table_name");
    boolean qualified = !table.text("schema_name").isEmpty();
    Optional<NamedQuery> cte = qualified ? Optional.empty() : NamedQuery.find(name, context);
    if (cte.isPresent()) {
      Rel plan = cte.get().read(context);
      List<String> names = Binding.renamed(QueryBinder.names(plan), cte.get().aliases());
      return named(plan, Binding.distinct(names), table, name);
    }
    ParsedQuery.Reference reference = Survey.reference(table).orElseThrow();
    if (session.environment.find(reference.name()).isEmpty()
        && Names.nearest(name, NamedQuery.names(context)).isPresent()) {
      throw Errors.unknown("table", name, table.position(), NamedQuery.names(context));
    }
    Scan scan = session.scan(session.environment.table(reference));
    if (reference.isFile() || !table.alias().isEmpty()) {
      return named(scan, table, fileStem(name));
    }
    return new From(
        scan, Scope.of(Binding.of(reference.name(), QueryBinder.names(scan), scan.columns())));
  }

  static String fileStem(String path) {
    return path.substring(path.lastIndexOf('/') + 1).replaceFirst("(?<=.)\\..*", "");
  }

  private static From named(Rel plan, Node table, String defaultAlias) {
    return named(plan, QueryBinder.names(plan), table, defaultAlias);
  }

  private static From named(Rel plan, List<String> names, Node table, String defaultAlias) {
    String alias = table.alias().isEmpty() ? defaultAlias : table.alias();
    List<String> aliases = table.texts("column_name_alias");
    if (aliases.size() > names.size()) {
      throw Errors.invalid(
          alias + " has " + names.size() + " columns, and " + aliases.size() + " are named", table);
    }
    Binding binding = new Binding(alias, "", Binding.renamed(names, aliases), plan.columns());
    return new From(plan, Scope.of(binding));
  }

  private Rel values(Node table, Context context) {
    ExprBinder binder = new ExprBinder(context, Scope.EMPTY, "VALUES");
    List<List<Node>> rows =
        Lists.map(table.list("values"), row -> Lists.map((List<?>) row, Node.class::cast));
    List<Column> columns = new ArrayList<>();
    List<List<Expr>> cells = Lists.map(rows, row -> new ArrayList<>());
    for (Node first : rows.get(0)) {
      List<Term> terms = Lists.map(rows, row -> binder.read(row.get(columns.size())));
      // DuckDB starts from NULL, which settles the type of the first literal.
      Type type =
          session.typer.commonType(
              Typer.Rule.VALUE, Lists.concat(List.of(Term.NULL), terms), first.position());
      List<Expr> cast = session.typer.coerce(terms, type, first.position());
      for (int row = 0; row < rows.size(); row++) {
        cells.get(row).add(cast.get(row));
      }
      columns.add(session.column("col" + columns.size(), type));
    }
    return new Values(columns, Lists.map(cells, List::copyOf));
  }
}
