package dev.surety.internal.yaml;

import dev.surety.internal.text.Escapes;
import java.util.regex.Pattern;

/** Writes text so that YAML reads it back unchanged. */
public final class YamlScalars {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false|yes|no|on|off)$)[\\p{L}_(][\\p{L} -~]*");

  private YamlScalars() {}

  /** For a block mapping or list: bare wherever that is safe. */
  public static String block(String text) {
    boolean plain =
        PLAIN.matcher(text).matches()
            && !text.contains(": ")
            && !text.contains(" #")
            && !text.endsWith(":")
            && !text.endsWith(" ");
    if (plain) {
      return text;
    }
    // Quoted SQL names read better in single quotes than behind backslashes.
    return text.contains("\"") && Escapes.visible(text).equals(text)
        ? "'" + text.replace("'", "''") + "'"
        : Escapes.quoted(text);
  }
}
