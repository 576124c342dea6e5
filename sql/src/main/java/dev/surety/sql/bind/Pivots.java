package dev.surety.sql.bind;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds PIVOT as aggregates with filters, and UNPIVOT as a join with the list of names. */
final class Pivots {
  /** DuckDB's own limit. */
  private static final int MOST_COLUMNS = 100_000;

  private final Node pivot;
  private final From source;
  private final Context context;
  private final Session session;
  private final int position;

  private Pivots(Node pivot, From source, Context context) {
    this.pivot = pivot;
    this.source = source;
    this.context = context;
    this.session = context.session;
    this.position = pivot.position();
  }

  static Rel bind(Node pivot, From source, Context context) {
    Pivots binder = new Pivots(pivot, source, context);
    return pivot.list("aggregates").isEmpty() ? binder.unpivot() : binder.pivot();
  }

  /** One combination of the listed values: its name, and what its rows meet. */
  private static final class Cell {
    final String name;
    final List<Node> tests;

    Cell(String name, List<Node> tests) {
      this.name = name;
      this.tests = tests;
    }
  }

  private Rel pivot() {
    List<Node> aggregates = pivot.nodes("aggregates");
    List<Node> used =
        Lists.concat(
            aggregates, Lists.flatMap(pivot.nodes("pivots"), on -> on.nodes("pivot_expressions")));
    List<Node> keys =
        pivot.list("groups").isEmpty()
            ? otherColumns(used)
            : Lists.map(pivot.texts("groups"), name -> Nodes.reference(List.of(name), position));
    List<Node> items = new ArrayList<>(keys);
    for (Cell cell : cells()) {
      Node filter =
          cell.tests.size() == 1
              ? cell.tests.get(0)
              : Node.of(
                  position,
                  "class",
                  "CONJUNCTION",
                  "type",
                  "CONJUNCTION_AND",
                  "children",
                  cell.tests);
      for (Node aggregate : aggregates) {
        String suffix = aggregate.alias();
        if (suffix.isEmpty() && aggregates.size() > 1) {
          suffix = session.parser.print(aggregate);
        }
        String name = suffix.isEmpty() ? cell.name : cell.name + "_" + suffix;
        items.add(filtered(aggregate, filter).with(Node.ALIAS, name));
      }
    }
    List<BigInteger> all =
        IntStream.range(0, keys.size()).mapToObj(BigInteger::valueOf).collect(Collectors.toList());
    Node select =
        Node.of(
            position, "select_list", items, "group_expressions", keys, "group_sets", List.of(all));
    return SelectBinder.bind(select, source, context);
  }

  private static boolean isAggregate(Node node) {
    return node.is("FUNCTION") && Builtins.isAggregate(Nodes.functionName(node));
  }

  private static Node filtered(Node expression, Node filter) {
    List<Node> calls = expression.find(Pivots::isAggregate);
    if (calls.size() != 1 || calls.get(0).has("filter")) {
      throw Errors.unsupported("a PIVOT on anything but one aggregate with no FILTER", expression);
    }
    return isAggregate(expression)
        ? expression.with("filter", filter)
        : expression.mapOperands(
            part -> part.find(Pivots::isAggregate).isEmpty() ? part : filtered(part, filter));
  }

  private List<Cell> cells() {
    List<Cell> cells = List.of(new Cell("", List.of()));
    for (Node on : pivot.nodes("pivots")) {
      List<Cell> own = Lists.map(on.nodes("entries"), entry -> cell(on, entry));
      if (own.stream().map(cell -> cell.tests).distinct().count() < own.size()) {
        throw Errors.invalid("a PIVOT lists a value twice", pivot);
      }
      if ((long) cells.size() * own.size() >= MOST_COLUMNS) {
        throw Limits.exceeded("a PIVOT makes " + MOST_COLUMNS + " columns or more", position);
      }
      cells =
          Lists.flatMap(
              cells,
              first ->
                  Lists.<Cell, Cell>map(
                      own,
                      next ->
                          new Cell(
                              first.name.isEmpty() ? next.name : first.name + "_" + next.name,
                              Lists.concat(first.tests, next.tests))));
    }
    return cells;
  }

  /** DuckDB compares a pivoted value with the listed ones as text. */
  private Cell cell(Node on, Node entry) {
    List<Literal> values = texts(entry);
    List<Node> expressions = on.nodes("pivot_expressions");
    if (values.size() != expressions.size()) {
      throw Errors.invalid("each entry of a PIVOT needs one value for each column", pivot);
    }
    List<Node> tests =
        Lists.zip(
            expressions,
            values,
            (expression, value) ->
                Node.of(
                    position,
                    "class",
                    "COMPARISON",
                    "type",
                    "COMPARE_NOT_DISTINCT_FROM",
                    "left",
                    Node.of(
                        position,
                        "class",
                        "CAST",
                        "child",
                        expression,
                        "cast_type",
                        Node.of(position, "id", "VARCHAR")),
                    "right",
                    Nodes.constant(value, position)));
    String name =
        String.join("_", Lists.map(values, value -> Objects.toString(value.value(), "NULL")));
    return new Cell(entry.alias().isEmpty() ? name : entry.alias(), tests);
  }

  /** The values of an entry, as text. */
  private List<Literal> texts(Node entry) {
    ExprBinder binder = new ExprBinder(context, Scope.EMPTY, "the list of a PIVOT");
    List<Node> values =
        entry.has("star_expr")
            ? List.of(entry.node("star_expr"))
            : Lists.map(
                entry.nodes("values"),
                value -> Node.of(position, "class", "CONSTANT", "value", value));
    return Lists.map(
        values,
        value -> {
          Expr text = session.typer.coerce(binder.read(value), Type.VARCHAR, position);
          if (!(text instanceof Literal)) {
            throw Errors.unsupported("a computed value in the list of a PIVOT", pivot);
          }
          return (Literal) text;
        });
  }

  /** The columns of the source that none of these expressions names. */
  private List<Node> otherColumns(List<Node> expressions) {
    Set<String> named = new HashSet<>();
    for (Node column : Lists.flatMap(expressions, each -> each.find(Nodes::isColumn))) {
      named.add(Names.fold(Nodes.lastName(column)));
    }
    List<Node> all = new Stars(source.scope, context).all(Node.of(position, "class", "STAR"));
    return Lists.filter(all, column -> !named.contains(Names.fold(Stars.nameOf(column))));
  }

  private Rel unpivot() {
    Node on = pivot.nodes("pivots").get(0);
    List<String> valueNames = pivot.texts("unpivot_names");
    if (on.list("unpivot_names").size() != 1) {
      throw Errors.unsupported("a PIVOT with no aggregate", pivot);
    }
    List<Cell> entries = Lists.flatMap(on.nodes("entries"), this::unpivoted);
    if (entries.stream().anyMatch(entry -> entry.tests.size() != valueNames.size())) {
      throw Errors.invalid("each entry of an UNPIVOT needs one column for each value", pivot);
    }
    if (entries.isEmpty()
        || entries.stream().map(entry -> entry.name).distinct().count() < entries.size()) {
      throw Errors.unsupported("an UNPIVOT whose names repeat", pivot);
    }
    Column name = new Column(on.texts("unpivot_names").get(0), Type.VARCHAR);
    Rel names =
        new Values(List.of(name), Lists.map(entries, entry -> List.of(Literal.of(entry.name))));
    ExprBinder binder = new ExprBinder(context, source.scope, "an UNPIVOT");
    List<Assignment> outputs = new ArrayList<>();
    for (Node kept : otherColumns(Lists.flatMap(entries, entry -> entry.tests))) {
      outputs.add(session.assign(Stars.nameOf(kept), binder.read(kept)));
    }
    outputs.add(Assignment.keep(name));
    List<Expr> present = new ArrayList<>();
    for (String valueName : valueNames) {
      List<Term> terms = Lists.map(entries, entry -> binder.read(entry.tests.get(present.size())));
      Assignment value = Assignment.named(valueName, choose(name, entries, terms));
      outputs.add(value);
      present.add(Exprs.isNotNull(value.column()));
    }
    Rel rows =
        new Project(new Join(Join.Kind.INNER, source.plan, names, Literal.TRUE, position), outputs);
    return pivot.flag("include_nulls") ? rows : Filter.of(rows, Exprs.and(present));
  }

  private Expr choose(Column name, List<Cell> entries, List<Term> terms) {
    List<Expr> values = session.typer.unify(Typer.Rule.VALUE, terms, position);
    int last = values.size() - 1;
    List<Expr> tests =
        Lists.map(
            entries.subList(0, last), entry -> Exprs.compare("=", name, Literal.of(entry.name)));
    return last == 0 ? values.get(0) : new Case(tests, values.subList(0, last), values.get(last));
  }

  /** The rows that one entry of an UNPIVOT makes: each with its name and its columns. */
  private List<Cell> unpivoted(Node entry) {
    if (entry.has("star_expr")) {
      return Lists.map(
          new Stars(source.scope, context).expand(entry.node("star_expr")),
          each -> unpivoted(each.alias(), List.of(each)));
    }
    List<Node> columns =
        Lists.map(
            texts(entry), text -> Nodes.reference(List.of(String.valueOf(text.value())), position));
    return List.of(unpivoted(entry.alias(), columns));
  }

  private Cell unpivoted(String alias, List<Node> expressions) {
    List<String> names = new ArrayList<>();
    for (Node expression : expressions) {
      List<Node> columns = source.scope.qualify(expression).find(Nodes::isColumn);
      if (columns.size() != 1) {
        throw Errors.invalid("each entry of an UNPIVOT must read exactly one column", expression);
      }
      names.add(Nodes.lastName(columns.get(0)));
    }
    return new Cell(alias.isEmpty() ? String.join("_", names) : alias, expressions);
  }
}
