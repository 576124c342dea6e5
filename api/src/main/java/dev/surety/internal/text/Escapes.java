package dev.surety.internal.text;

/** Keeps users' names and values from acting on a terminal. */
public final class Escapes {
  private Escapes() {}

  /** The text on one line, with control and direction-changing characters spelled out. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int common = "\n\r\t".indexOf(c);
      if (common >= 0) {
        shown.append('\\').append("nrt".charAt(common));
      } else if (Character.isISOControl(c) || movesText(c)) {
        shown.append(String.format("\\u%04x", (int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  /** The text as a string of JSON, which suits any place in YAML too. */
  public static String quoted(String text) {
    return '"' + visible(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** Line and paragraph separators, and the overrides and isolates of text direction. */
  private static boolean movesText(char c) {
    return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }
}
