package dev.surety.internal.yaml;

import dev.surety.internal.text.Escapes;
import java.util.regex.Pattern;

/** Writes text so that YAML reads it back unchanged. */
public final class YamlScalars {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false|yes|no|on|off)$)[A-Za-z_(][ -~]*");

  private YamlScalars() {}

  /** For a block mapping or list: bare wherever that is safe. */
  public static String block(String text) {
    boolean plain =
        PLAIN.matcher(text).matches()
            && !text.contains(": ")
            && !text.contains(" #")
            && !text.endsWith(":")
            && !text.endsWith(" ");
    return plain ? text : Escapes.quoted(text);
  }
}
