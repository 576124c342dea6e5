package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text to syntax trees and back, by DuckDB's own parser. */
final class Parser {
  private static final Pattern PARAMETER = Pattern.compile("\\$\\w");

  private static final int TREE_BYTES_PER_CHAR = 100;

  private final Oracle oracle;
  private final Memo<String, List<String>> printed = new Memo<>(json -> 2 * json.length());
  private final Memo<Map.Entry<String, Integer>, Node> trees =
      new Memo<>(text -> TREE_BYTES_PER_CHAR * text.getKey().length());

  Parser(Oracle oracle) {
    this.oracle = oracle;
  }

  /** The one query in {@code sql}. */
  Node query(String sql) {
    List<Token> tokens = Limits.tokens(sql);
    List<List<Token>> statements =
        Lists.filter(Lexer.split(tokens, ";", 0), each -> !each.isEmpty());
    if (statements.isEmpty()) {
      throw Errors.of("no_statement", "there is no query here", 0);
    }
    if (statements.size() > 1) {
      throw Errors.of(
          "many_statements",
          "a model is one query, and a second statement starts here",
          statements.get(1).get(0).start());
    }
    Node tree = tree(sql, 0);
    if (tree.flag("error") && tree.text("error_message").startsWith("Only SELECT")) {
      throw notAQuery(statements.get(0));
    }
    Node query = statement(tree, sql, 0);
    for (Token token : tokens) {
      if (token.is("?")) {
        throw Errors.of(
            "unknown_parameter", "a parameter needs a name, as in $limit", token.start());
      }
    }
    return query;
  }

  private static PlanException notAQuery(List<Token> tokens) {
    Token first = tokens.get(0);
    // DuckDB turns such a PIVOT into several statements, since its columns depend on the rows.
    if (Stream.of("select", "with", "from", "(", "pivot", "pivot_wider").anyMatch(first::is)) {
      for (Token token : tokens) {
        if (token.is("pivot") || token.is("pivot_wider")) {
          return PlanException.unsupported("PIVOT without a list of values", token.start());
        }
      }
    }
    return Errors.of("not_a_query", "a model must be a query, such as a SELECT", first.start());
  }

  /**
   * One expression, whose brackets are balanced.
   *
   * @param offset the position of its first character
   */
  Node expression(String text, int offset) {
    String start = "SELECT (";
    String sql = start + text + "\n)";
    int shift = offset - start.length();
    try {
      return statement(tree(sql, shift), sql, shift).nodes("select_list").get(0);
    } catch (PlanException e) {
      int end = offset + text.length();
      throw e.position() <= end ? e : Errors.of(e.code(), "the expression stops short", end);
    }
  }

  /** An expression as DuckDB prints it, which is also the name of a column that has no alias. */
  String print(Node expression) {
    return print(List.of(expression)).get(0);
  }

  List<String> print(List<Node> expressions) {
    if (expressions.isEmpty()) {
      return List.of();
    }
    String trees = "[" + String.join(",", Lists.map(expressions, Parser::selecting)) + "]";
    return printed.get(
        trees,
        json ->
            Lists.map(
                ask("SELECT json_deserialize_sql(unnest(?::JSON::JSON[]))", json),
                row -> row.get(0).substring("SELECT ".length())));
  }

  /** The JSON of a query that selects just this expression. */
  private static String selecting(Node expression) {
    int at = expression.position();
    Node select =
        Node.of(at, "type", "SELECT_NODE", "aggregate_handling", "STANDARD_HANDLING")
            .with("cte_map", Node.of(at))
            .with("select_list", List.of(expression.with(Node.ALIAS, "")))
            .with("from_table", Node.of(at, "type", "EMPTY"));
    return Json.write(
        Node.of(at, "error", false, "statements", List.of(Node.of(at, "node", select))));
  }

  /**
   * Whether a printed expression may differ from DuckDB's name for it: the syntax tree keeps
   * neither the spelling of a type nor that of a lambda, and DuckDB expands COLUMNS first.
   */
  static boolean mayBeRespelled(String printed) {
    return Stream.of("CAST(", " -> ", "COLUMNS(").anyMatch(printed::contains)
        && !PARAMETER.matcher(printed).find();
  }

  private Node tree(String sql, int shift) {
    return trees.get(Map.entry(sql, shift), unused -> parse(sql, shift));
  }

  private Node parse(String sql, int shift) {
    String json =
        ask("SELECT json_serialize_sql(?::VARCHAR, skip_null := true)::VARCHAR", sql).get(0).get(0);
    IntUnaryOperator chars = charOffsets(sql);
    return Json.read(json, offset -> chars.applyAsInt(offset) + shift);
  }

  private static Node statement(Node tree, String sql, int shift) {
    if (!tree.flag("error")) {
      return tree.nodes("statements").get(0).node("node");
    }
    int position = Expr.NOWHERE;
    if (tree.has("position")) {
      int codePoints = Integer.parseInt(tree.text("position"));
      position =
          shift
              + sql.offsetByCodePoints(
                  0, Math.min(codePoints, sql.codePointCount(0, sql.length())));
    }
    String message = tree.text("error_message");
    throw message.startsWith("Max expression depth") || message.startsWith("memory exhausted")
        ? Limits.tooDeep(position)
        : Errors.ofDuckDb(Errors.SYNTAX, message, position);
  }

  /** Turns offsets in the UTF-8 bytes of {@code text} into offsets in its chars. */
  static IntUnaryOperator charOffsets(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (bytes.length == text.length()) {
      return IntUnaryOperator.identity();
    }
    int[] chars = new int[bytes.length + 1];
    for (int i = 0; i < bytes.length; i++) {
      boolean continues = (bytes[i] & 0xC0) == 0x80;
      boolean startsPair = (bytes[i] & 0xF8) == 0xF0;
      chars[i + 1] = chars[i] + (continues ? 0 : startsPair ? 2 : 1);
    }
    return offset -> chars[Math.min(offset, bytes.length)];
  }

  private List<List<String>> ask(String query, String parameter) {
    try {
      return oracle.ask(List.of(), query, parameter);
    } catch (Oracle.Refusal e) {
      throw Errors.ofDuckDb(Errors.SYNTAX, e.getMessage(), Expr.NOWHERE);
    }
  }
}
