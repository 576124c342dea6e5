package dev.surety.sql.bind;

/** A word, literal or symbol of SQL text, for finding its outline without parsing it. */
public final class Token {
  /** The kinds of token. Digits count as letters, and each other symbol stands alone. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    PARAMETER,
    SYMBOL
  }

  private final Kind kind;
  private final String text;
  private final int start;
  private final int depth;

  Token(Kind kind, String text, int start, int depth) {
    this.kind = kind;
    this.text = text;
    this.start = start;
    this.depth = depth;
  }

  public Kind kind() {
    return kind;
  }

  /** The token as written. */
  public String text() {
    return text;
  }

  public int start() {
    return start;
  }

  public int end() {
    return start + text.length();
  }

  /** The number of brackets open around it. A bracket is outside its own pair. */
  public int depth() {
    return depth;
  }

  /** Whether it is this keyword, in any letter case, or this symbol. */
  public boolean is(String expected) {
    return text.equalsIgnoreCase(expected);
  }

  public boolean isName() {
    return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !Character.isDigit(text.charAt(0)));
  }

  /** The name that it spells, without quotes. */
  public String name() {
    return kind == Kind.QUOTED_NAME
        ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
        : text;
  }
}
