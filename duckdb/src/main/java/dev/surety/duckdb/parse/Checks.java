package dev.surety.duckdb.parse;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.sql.bind.Lexer;
import dev.surety.sql.bind.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Spells a CHECK as a clause. A CHECK passes where its condition is NULL, and a clause does not.
 */
final class Checks {
  /** Operators that give NULL only for a NULL operand. */
  private static final Set<String> SYMBOLS =
      Set.of("(", ")", ",", ".", "<", ">", "=", "!", "+", "-", "*");

  private static final Set<String> LOGIC = Set.of("and", "or", "between", "in");

  private Checks() {}

  /**
   * The clause for a condition as DuckDB prints it, in the plainest form that means the same.
   *
   * @param columns those that the condition reads
   * @param nullable those of them that may be NULL
   */
  static String clause(String condition, Type type, List<String> columns, List<String> nullable) {
    if (!type.equals(Type.BOOLEAN)) {
      return "(CAST(" + condition + " AS INTEGER) <> 0) IS NOT FALSE";
    }
    List<Token> tokens = Lexer.tokens(condition);
    Set<String> names = new HashSet<>(Lists.map(columns, Names::fold));
    // With AND, OR or IN, a NULL in one place may leave a test of something else to be met.
    boolean strict =
        tokens.stream().noneMatch(Checks::isLogic)
            || (columns.size() == 1 && testsOnlyColumns(tokens));
    if (tokens.get(0).is("(") && (strict || nullable.isEmpty()) && isPlain(tokens, names)) {
      return Lexer.span(condition, tokens.subList(1, tokens.size() - 1))
          + Catalog.whereNotNull(nullable);
    }
    return condition + " IS NOT FALSE";
  }

  /** Whether each operation, which DuckDB always brackets, starts with a column or another one. */
  private static boolean testsOnlyColumns(List<Token> tokens) {
    for (int i = 1; i < tokens.size(); i++) {
      boolean starts = tokens.get(i - 1).is("(") && (i == 1 || !tokens.get(i - 2).is("in"));
      if (starts && !tokens.get(i).isName() && !tokens.get(i).is("(")) {
        return false;
      }
    }
    return true;
  }

  /** Whether it has only columns, constants other than NULL, and operators that make no NULL. */
  private static boolean isPlain(List<Token> tokens, Set<String> columns) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean plain;
      if (token.isName() && !isLogic(token)) {
        Token next = tokens.get(Math.min(i + 1, tokens.size() - 1));
        plain =
            columns.contains(Names.fold(token.name()))
                && !token.is("null")
                && !next.is("(")
                && !next.is(".");
      } else {
        boolean isArrow = token.is(">") && tokens.get(i - 1).is("-");
        plain = token.kind() != Token.Kind.SYMBOL || (SYMBOLS.contains(token.text()) && !isArrow);
      }
      if (!plain) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLogic(Token token) {
    return LOGIC.contains(Names.fold(token.text()));
  }
}
