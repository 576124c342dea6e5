package dev.surety.sql.bind;

import dev.surety.core.plan.PlanException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL text into tokens, leaving out comments. */
public final class Lexer {
  private static final Pattern DOLLAR_QUOTE =
      Pattern.compile("\\$([A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*)?\\$");

  private final String text;
  private int at;

  private Lexer(String text) {
    this.text = text;
  }

  /**
   * The tokens of {@code text}.
   *
   * @throws PlanException if a quote or comment is left open
   */
  public static List<Token> tokens(String text) {
    Lexer lexer = new Lexer(text);
    List<Token> tokens = new ArrayList<>();
    int depth = 0;
    while (lexer.skipBlanks()) {
      int start = lexer.at;
      char first = text.charAt(start);
      Token.Kind kind = lexer.scan();
      depth -= ")]}".indexOf(first) >= 0 ? 1 : 0;
      tokens.add(new Token(kind, text.substring(start, lexer.at), start, depth));
      depth += "([{".indexOf(first) >= 0 ? 1 : 0;
    }
    return tokens;
  }

  /** The runs of tokens between the separators that stand at {@code depth}. */
  public static List<List<Token>> split(List<Token> tokens, String separator, int depth) {
    List<List<Token>> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).depth() == depth && tokens.get(i).is(separator)) {
        parts.add(tokens.subList(start, i));
        start = i + 1;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }

  /** The index of the bracket that closes the one at {@code open}, or the number of tokens. */
  public static int closing(List<Token> tokens, int open) {
    int index = open + 1;
    while (index < tokens.size() && tokens.get(index).depth() > tokens.get(open).depth()) {
      index++;
    }
    return index;
  }

  /** The stretch of {@code text} that some of its tokens, at least one, cover. */
  public static String span(String text, List<Token> tokens) {
    return text.substring(tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
  }

  /** Refuses text that could reach outside the brackets in which it is given to DuckDB. */
  static void requireBalanced(List<Token> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.depth() < 0 || token.is(";")) {
        throw Errors.of(Errors.SYNTAX, "this " + token.text() + " is out of place", token.start());
      }
      if (token.depth() == 0
          && "([{".contains(token.text())
          && closing(tokens, i) == tokens.size()) {
        throw Errors.of(Errors.SYNTAX, "this bracket is never closed", token.start());
      }
    }
  }

  private boolean skipBlanks() {
    while (at < text.length()) {
      if (isBlank(text.charAt(at))) {
        at++;
      } else if (text.startsWith("--", at)) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (text.startsWith("/*", at)) {
        skipComment();
      } else {
        return true;
      }
    }
    return false;
  }

  private void skipComment() {
    int start = at;
    int open = 0;
    do {
      if (at >= text.length()) {
        throw unclosed("comment", start);
      }
      int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      open += change;
      at += change == 0 ? 1 : 2;
    } while (open > 0);
  }

  private Token.Kind scan() {
    char first = text.charAt(at);
    if (first == '\'' || first == '"') {
      skipQuoted(false);
      return first == '"' ? Token.Kind.QUOTED_NAME : Token.Kind.STRING;
    }
    if (text.regionMatches(true, at, "e'", 0, 2)) {
      at++;
      skipQuoted(true);
      return Token.Kind.STRING;
    }
    if (first == '$' && skipDollarQuoted()) {
      return Token.Kind.STRING;
    }
    at++;
    if (!isWordPart(first)) {
      return Token.Kind.SYMBOL;
    }
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
    return first == '$' ? Token.Kind.PARAMETER : Token.Kind.WORD;
  }

  private boolean skipDollarQuoted() {
    Matcher tag = DOLLAR_QUOTE.matcher(text).region(at, text.length());
    if (!tag.lookingAt()) {
      return false;
    }
    int end = text.indexOf(tag.group(), tag.end());
    if (end < 0) {
      throw unclosed("quote", at);
    }
    at = end + tag.group().length();
    return true;
  }

  private void skipQuoted(boolean backslashEscapes) {
    int start = at;
    char quote = text.charAt(at++);
    while (at < text.length()) {
      char next = text.charAt(at++);
      boolean doubled = next == quote && at < text.length() && text.charAt(at) == quote;
      if (doubled || (backslashEscapes && next == '\\')) {
        at++;
      } else if (next == quote) {
        return;
      }
    }
    throw unclosed("quote", start);
  }

  private static boolean isBlank(char letter) {
    return Character.isWhitespace(letter) || Character.isSpaceChar(letter) || letter == '\uFEFF';
  }

  private static boolean isWordPart(char letter) {
    return letter > 127
        ? !isBlank(letter)
        : Character.isLetterOrDigit(letter) || letter == '_' || letter == '$';
  }

  private static PlanException unclosed(String what, int position) {
    return Errors.of(Errors.SYNTAX, "this " + what + " is never closed", position);
  }
}
