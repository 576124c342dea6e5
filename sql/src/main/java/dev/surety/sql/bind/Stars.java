package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands {@code *} and {@code COLUMNS(...)} into the columns that they stand for. */
final class Stars {
  private static final Set<String> PATTERN_TESTS =
      Builtins.words(
          "~~ !~~ ~~~ !~~~ ~~* !~~* regexp_full_match like_escape not_like_escape ilike_escape "
              + "not_ilike_escape");
  private static final Pattern GROUP = Pattern.compile("\\\\(.?)");

  private final Scope scope;
  private final Context context;

  Stars(Scope scope, Context context) {
    this.scope = scope;
    this.context = context;
  }

  /** An item of a SELECT, where UNNEST of a struct also stands for several columns. */
  List<Node> expandItem(Node item, Node select) {
    boolean unnests = Nodes.isCall(item, "unnest") && item.children().size() == 1;
    List<Node> fields = unnests ? fields(scope.qualify(item.children().get(0))) : List.of();
    if (fields.isEmpty()) {
      return expand(item);
    }
    // DuckDB numbers the items before it spreads the struct, and makes no aliases of its fields.
    if (!select.list("modifiers").isEmpty()
        || !select.list("group_sets").isEmpty()
        || !select.text("aggregate_handling").equals("STANDARD_HANDLING")
        || select.has("qualify")
        || context.outer != null) {
      throw Errors.unsupported("UNNEST of a struct in a SELECT that groups or orders", item);
    }
    return fields;
  }

  /** One expression for each column that its star stands for; the expression, if it has none. */
  List<Node> expand(Node expression) {

    if (expression.is("STAR") && !expression.flag("columns")) {
      List<Node> columns = all(expression);
      return expression.alias().isEmpty()
          ? columns
          : Lists.map(columns, column -> column.with(Node.ALIAS, expression.alias()));
    }
    List<Node> stars = expression.find(node -> node.is("STAR") && node.flag("columns"));
    if (stars.isEmpty()) {
      return matchingPattern(expression).orElse(List.of(expression));
    }
    Node star = stars.get(0);
    if (!stars.stream().allMatch(star::equals)) {
      throw Errors.invalid("an expression can have only one kind of COLUMNS", stars.get(1));
    }
    List<Node> columns = selected(star);
    if (!expression.find(node -> node.type().equals("OPERATOR_UNPACK")).isEmpty()) {
      String name =
          expression.alias().isEmpty()
              ? context.session.parser.print(expression)
              : expression.alias();
      return List.of(unpack(expression, columns).with(Node.ALIAS, name));
    }
    return Lists.map(columns, column -> named(replace(expression, column), column, star));
  }

  /** The fields of a column that is a struct, each under its own name. */
  private List<Node> fields(Node column) {
    if (!column.is(Nodes.RESOLVED)) {
      return List.of();
    }
    return Lists.map(
        context.session.types.fieldNames(((Column) column.get("column")).type()),
        name -> Nodes.field(column, name).with(Node.ALIAS, name));
  }

  /** {@code s.*}, where s is no table but a struct. */
  private List<Node> structStar(Node star, StarEdits edits) {
    String name = star.text("relation_name");
    int position = star.position();
    List<Node> fields =
        scope
            .unqualified(name, position)
            .map(each -> fields(each.value(position)))
            .orElse(List.of());
    if (fields.isEmpty()) {
      throw Errors.unknown("table", name, position, Lists.map(scope.bindings(), Binding::alias));
    }
    List<Node> kept = new ArrayList<>();
    for (Node field : fields) {
      String folded = Names.fold(field.alias());
      if (!edits.excludes("", folded)) {
        edits.apply("", folded, field).ifPresent(kept::add);
      }
    }
    edits.requireAllFound(Lists.map(fields, Node::alias));
    return kept;
  }

  private static Node replace(Node node, Node column) {
    if (node.is("STAR")) {
      return node.alias().isEmpty() ? column : column.with(Node.ALIAS, node.alias());
    }
    return node.mapOperands(operand -> replace(operand, unaliased(column)));
  }

  private static Node unaliased(Node node) {
    return node.alias().isEmpty() ? node : node.with(Node.ALIAS, "");
  }

  /** {@code f(*COLUMNS(...))} passes the columns as arguments of one call. */
  private static Node unpack(Node node, List<Node> columns) {
    Node rewritten = node.mapOperands(operand -> unpack(operand, columns));
    if (node.type().equals("OPERATOR_UNPACK") || node.children().isEmpty()) {
      return rewritten;
    }
    List<Node> plain = Lists.map(columns, Stars::unaliased);
    return rewritten.with(
        "children",
        Lists.<Node, Node>flatMap(
            rewritten.children(),
            child -> child.type().equals("OPERATOR_UNPACK") ? plain : List.of(child)));
  }

  /** The result is called after its column. In an alias, \0 is that name and \1 a match in it. */
  private Node named(Node expression, Node column, Node star) {
    if (columnOf(column).isEmpty()) {
      return expression;
    }
    String name = nameOf(column);
    if (expression.alias().isEmpty()) {
      return expression.with(Node.ALIAS, name);
    }
    String alias =
        GROUP
            .matcher(expression.alias())
            .replaceAll(match -> Matcher.quoteReplacement(group(match.group(1), name, star)));
    return expression.with(Node.ALIAS, alias);
  }

  private String group(String code, String name, Node star) {
    if (code.equals("\\") || code.equals("0")) {
      return code.equals("0") ? name : code;
    }
    if (!code.matches("\\d") || !star.has("expr")) {
      throw Errors.invalid("in this alias, a backslash must come before a group's number", star);
    }
    String pattern = context.session.parser.print(star.node("expr"));
    return evaluate(
        "regexp_extract(" + LiteralText.quote(name) + ", " + pattern + ", " + code + ")", star);
  }

  private static Optional<Node> columnOf(Node value) {
    return value.type().equals("OPERATOR_COALESCE")
        ? columnOf(value.children().get(0))
        : Optional.of(value).filter(Nodes::isColumn);
  }

  /** The name that patterns see; for a replaced column, the one that it replaces. */
  static String nameOf(Node column) {
    return columnOf(column).map(Nodes::lastName).orElse(column.alias());
  }

  /** The columns of a COLUMNS, chosen by DuckDB from a pattern, a list or a lambda. */
  private List<Node> selected(Node star) {
    List<Node> columns = all(star);
    if (!star.has("expr")) {
      return columns;
    }
    Node choice = star.node("expr");
    if (choice.is("STAR")) {
      return all(choice);
    }
    String chosen = context.session.parser.print(withNames(choice));
    if (choice.is("CONSTANT")) {
      return keep(columns, name -> "regexp_matches(" + name + ", " + chosen + ")", star);
    }
    String list = "list_transform(" + chosen + ", lambda name: lower(name))";
    List<Node> kept =
        keep(columns, name -> "list_contains(" + list + ", lower(" + name + "))", star);
    if (!evaluate("list_unique(" + list + ")", star).equals(String.valueOf(distinctNames(kept)))) {
      throw Errors.invalid("COLUMNS lists a column that is not in the FROM", star);
    }
    return kept;
  }

  private static long distinctNames(List<Node> columns) {
    return columns.stream().map(column -> Names.fold(nameOf(column))).distinct().count();
  }

  /** Inside COLUMNS, a star is the list of its columns' names. */
  private Node withNames(Node node) {
    if (!node.is("STAR")) {
      return node.mapOperands(this::withNames);
    }
    List<String> names = Lists.map(all(node), column -> LiteralText.quote(nameOf(column)));
    return context.session.parser.expression("[" + String.join(", ", names) + "]", node.position());
  }

  /** {@code * LIKE 'a%'} and its kin. */
  private Optional<List<Node>> matchingPattern(Node expression) {
    boolean negated = expression.type().equals("OPERATOR_NOT");
    Node test = negated ? expression.children().get(0) : expression;
    List<Node> operands = test.children();
    if (!PATTERN_TESTS.contains(Nodes.functionName(test))
        || operands.isEmpty()
        || !operands.get(0).is("STAR")) {
      return Optional.empty();
    }
    Node star = operands.get(0);
    if (!expression.alias().isEmpty()) {
      throw Errors.unsupported("an alias on a star with a pattern", expression);
    }
    // A plain SIMILAR TO on a star looks for the pattern anywhere in the name.
    boolean partial =
        !negated && Nodes.isCall(test, "regexp_full_match") && star.list("exclude_list").isEmpty();
    String start =
        (negated ? "NOT " : "")
            + Names.quote(partial ? "regexp_matches" : Nodes.functionName(test));
    String rest =
        String.join(
            ", ", Lists.map(operands.subList(1, operands.size()), context.session.parser::print));
    return Optional.of(keep(all(star), name -> start + "(" + name + ", " + rest + ")", star));
  }

  private List<Node> keep(List<Node> columns, UnaryOperator<String> test, Node star) {
    if (!columns.stream().allMatch(column -> columnOf(column).isPresent())) {
      throw Errors.unsupported("choosing among replaced columns", star);
    }
    String names = String.join(", ", Lists.map(columns, each -> LiteralText.quote(nameOf(each))));
    String marks =
        evaluate(
            "array_to_string([("
                + test.apply("surety_name")
                + ")::INTEGER FOR surety_name IN ["
                + names
                + "]], '')",
            star);
    List<Node> kept = new ArrayList<>();
    for (int i = 0; i < marks.length() && marks.length() == columns.size(); i++) {
      if (marks.charAt(i) == '1') {
        kept.add(columns.get(i));
      }
    }
    if (kept.isEmpty()) {
      throw Errors.invalid("no column is chosen here", star);
    }
    return kept;
  }

  private String evaluate(String constant, Node at) {
    return context
        .session
        .typer
        .evaluateText(constant)
        .orElseThrow(
            () -> Errors.invalid("columns are chosen by a pattern or a list of names", at));
  }

  /** The columns that none of these expressions names. */
  List<Node> allBut(List<Node> expressions, int position) {
    Set<String> named = new HashSet<>();
    for (Node column : Lists.flatMap(expressions, each -> each.find(Nodes::isColumn))) {
      named.add(Names.fold(Nodes.lastName(column)));
    }
    return Lists.filter(
        all(Node.of(position)), column -> !named.contains(Names.fold(nameOf(column))));
  }

  /** The columns of a star, after its EXCLUDE, REPLACE and RENAME. */
  private List<Node> all(Node star) {
    if (scope.bindings().isEmpty()) {
      throw Errors.invalid("* needs a FROM", star);
    }
    int position = star.position();
    String table = star.text("relation_name");
    StarEdits edits = new StarEdits(star);
    List<Binding> bindings = scope.bindings();
    if (!table.isEmpty()) {
      Optional<Binding> named = scope.table(List.of(table), each -> true, position);
      if (named.isEmpty()) {
        return structStar(star, edits);
      }
      bindings = List.of(named.get());
    }
    List<Node> columns = new ArrayList<>();
    Set<UsingColumn> given = new HashSet<>();
    for (Binding binding : bindings) {
      for (String name : binding.names()) {
        String folded = Names.fold(name);
        Optional<UsingColumn> merged =
            table.isEmpty() ? scope.mergedWith(binding, folded) : Optional.empty();
        if (edits.excludes(binding.alias(), folded)
            || (merged.isPresent() && !given.add(merged.get()))) {
          continue;
        }
        Node column =
            merged.map(each -> each.value(position)).orElse(binding.column(folded, position));
        edits
            .apply(
                binding.alias(),
                folded,
                Nodes.isColumn(column) ? column : column.with(Node.ALIAS, name))
            .ifPresent(columns::add);
      }
    }
    edits.requireAllFound(Lists.flatMap(bindings, Binding::names));
    return columns;
  }
}
