package dev.surety.sql.write;

/**
 * Line breaks and indentation. Until the text is finished a break is NUL, which no SQL contains, so
 * that indenting cannot touch a newline inside a user's string or name.
 */
final class Layout {
  static final String BREAK = "\0";

  private static final int SHORT_LINE = 80;

  private Layout() {}

  static String indent(String text) {
    return text.replace(BREAK, BREAK + "  ");
  }

  /** A query in parentheses, on lines of its own. */
  static String nest(String query) {
    return "(" + indent(BREAK + query) + BREAK + ")";
  }

  /** A keyword and its items: on one line if they are short, else one item a line. */
  static String clause(String keyword, Iterable<String> items) {
    String line = String.join(", ", items);
    return line.length() <= SHORT_LINE && !line.contains(BREAK)
        ? keyword + " " + line
        : keyword + indent(BREAK + String.join("," + BREAK, items));
  }

  /** Items in parentheses, on one line. */
  static String list(Iterable<String> items) {
    return "(" + String.join(", ", items) + ")";
  }

  static String finish(String text) {
    return text.replace(BREAK, "\n");
  }
}
