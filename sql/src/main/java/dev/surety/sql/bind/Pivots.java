package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds PIVOT as aggregates with filters. */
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
    return pivot.list("aggregates").isEmpty()
        ? Unpivots.bind(pivot, source, context)
        : new Pivots(pivot, source, context).pivot();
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
            ? new Stars(source.scope, context).allBut(used, position)
            : Lists.map(pivot.texts("groups"), name -> Nodes.reference(List.of(name), position));
    List<Node> items = new ArrayList<>(keys);
    for (Cell cell : cells()) {
      Node filter = Nodes.and(cell.tests, position);
      for (Node aggregate : aggregates) {
        String suffix = aggregate.alias();
        if (suffix.isEmpty() && aggregates.size() > 1) {
          suffix = session.parser.print(aggregate);
        }
        String name = suffix.isEmpty() ? cell.name : cell.name + "_" + suffix;
        if (name.isEmpty()) {
          throw Errors.unsupported("an empty text with no alias in the list of a PIVOT", pivot);
        }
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
                Nodes.comparison(
                    "COMPARE_NOT_DISTINCT_FROM",
                    Nodes.castToText(expression, position),
                    Nodes.constant(value, position),
                    position));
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
}
