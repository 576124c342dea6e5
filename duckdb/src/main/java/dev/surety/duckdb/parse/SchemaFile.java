package dev.surety.duckdb.parse;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.duckdb.DuckDb;
import dev.surety.sql.bind.Errors;
import dev.surety.sql.bind.Lexer;
import dev.surety.sql.bind.Token;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of CREATE statements by running them in a scratch database that is sandboxed. */
public final class SchemaFile {
  private static final String CODE = "invalid_schema";
  private static final List<String> PREFIXES =
      List.of("create", "or", "replace", "temp", "temporary", "persistent", "unique");

  /** What a dump holds beside the declarations of its tables. */
  private static final List<String> PASSED_OVER =
      List.of("begin", "comment", "commit", "copy", "drop", "insert", "pragma", "set");

  private static final List<String> NOT_TABLES =
      List.of("view", "macro", "function", "secret", "index");
  private static final Pattern CULPRIT =
      Pattern.compile("(?:at or near|with name|named|column) \"?([^\"\\s!]+)");

  private SchemaFile() {}

  /**
   * The tables that {@code text} declares. Only CREATE TABLE, SCHEMA, TYPE and SEQUENCE are run.
   * The rest of a dump, such as its views, indexes and INSERTs, is passed over.
   *
   * @throws PlanException for a statement that DuckDB rejects, or one that would change a table
   */
  public static List<DeclaredTable> read(String text) {
    Map<String, Integer> positions = new HashMap<>();
    try (Connection connection = DuckDb.openSandbox()) {
      for (List<Token> statement : Lexer.split(Lexer.tokens(text), ";", 0)) {
        if (!statement.isEmpty() && shouldRun(statement)) {
          run(connection, text, statement);
          positions.putIfAbsent(createdName(statement), statement.get(0).start());
        }
      }
      return Lists.map(
          Catalog.read(connection),
          each ->
              new DeclaredTable(
                  each.table(),
                  each.requires(),
                  positions.getOrDefault(Names.fold(each.table().name()), Expr.NOWHERE)));
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB does not read its own catalogue", e);
    }
  }

  private static boolean shouldRun(List<Token> statement) {
    Token first = statement.get(0);
    if (PASSED_OVER.stream().anyMatch(first::is)) {
      return false;
    }
    if (!first.is("create")) {
      throw new PlanException(
          CODE,
          "a schema file declares tables by CREATE TABLE, and " + first.text() + " is not read",
          first.start(),
          first.is("alter")
              ? "write the change into the table's CREATE TABLE"
              : Names.nearest(first.text(), List.of("CREATE"))
                  .map(word -> "did you mean " + word + "?")
                  .orElse(null));
    }
    List<Token> rest = afterWords(statement, PREFIXES);
    if (!rest.isEmpty() && NOT_TABLES.stream().anyMatch(rest.get(0)::is)) {
      return false;
    }
    for (int i = 1; i < rest.size(); i++) {
      Token token = rest.get(i);
      boolean fillsTable = rest.get(0).is("table") && token.depth() == 0 && token.is("as");
      boolean fillsEnum =
          rest.get(0).is("type")
              && rest.get(i - 1).is("(")
              && i > 1
              && rest.get(i - 2).is("enum")
              && token.kind() != Token.Kind.STRING
              && !token.is(")");
      if (fillsTable || fillsEnum) {
        throw new PlanException(
            CODE, "a schema file runs no queries", token.start(), "list the columns or values");
      }
    }
    return true;
  }

  private static List<Token> afterWords(List<Token> tokens, List<String> words) {
    int start = 0;
    while (start < tokens.size() && words.stream().anyMatch(tokens.get(start)::is)) {
      start++;
    }
    return tokens.subList(start, tokens.size());
  }

  /** The name in a CREATE TABLE, as a table of the catalogue has it. */
  private static String createdName(List<Token> statement) {
    List<Token> rest =
        afterWords(afterWords(statement, PREFIXES), List.of("table", "if", "not", "exists"));
    String name = String.join("", Lists.map(Lexer.split(rest, "(", 0).get(0), Token::name));
    return Names.fold(name).replaceFirst("^main\\.", "");
  }

  private static void run(Connection connection, String text, List<Token> statement) {
    try {
      Queries.run(connection, Lexer.span(text, statement));
    } catch (SQLException e) {
      throw refusal(String.valueOf(e.getMessage()), statement);
    }
  }

  /** DuckDB's complaint, at the first token that it quotes, or else at the statement's start. */
  private static PlanException refusal(String message, List<Token> statement) {
    Matcher culprit = CULPRIT.matcher(message);
    String word = culprit.find() ? culprit.group(1) : "";
    Token at =
        statement.stream()
            .filter(token -> token.isName() && token.name().equalsIgnoreCase(word))
            .findFirst()
            .orElse(statement.get(0));
    return Errors.ofDuckDb(CODE, message, at.start());
  }
}
