package dev.surety.duckdb.source;

import dev.surety.core.plan.LiteralText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A source's {@code csv} settings. Those on NULL, dates and numbers apply to text in any format.
 */
public final class CsvOptions {
  /** The names of the settings. */
  public static final List<String> KEYS =
      List.of(
          "delim",
          "skip",
          "header",
          "nullstr",
          "trim",
          "dateformat",
          "timestampformat",
          "decimal_separator",
          "thousands");

  public static final CsvOptions DEFAULTS = new CsvOptions(Map.of());

  private final Map<String, String> settings;

  private CsvOptions(Map<String, String> settings) {
    this.settings = Map.copyOf(settings);
  }

  /**
   * These settings and one more, whose value is given as it is written.
   *
   * @throws IllegalArgumentException with a message for the user, if key or value is wrong
   */
  public CsvOptions with(String key, String value) {
    switch (key) {
      case "delim":
        expect(value.matches("[^\"\r\n]{1,4}"), key, "1 to 4 characters, and no quote or line end");
        break;
      case "skip":
        expect(value.matches("\\d{1,9}"), key, "a number of lines");
        break;
      case "header":
      case "trim":
        expect(value.matches("true|false"), key, "true or false");
        break;
      case "dateformat":
      case "timestampformat":
        expect(value.contains("%"), key, "a strptime format, such as \"%d/%m/%Y\"");
        break;
      case "decimal_separator":
        expect(value.matches("[.,]"), key, "\".\" or \",\"");
        break;
      case "thousands":
        expect(value.matches("[^\\w+-]"), key, "one character, such as \",\"");
        break;
      default:
        expect(KEYS.contains(key), "a csv setting", "one of " + String.join(", ", KEYS));
    }
    Map<String, String> more = new HashMap<>(settings);
    more.put(key, key.equals("delim") ? value.replace("\\t", "\t") : value);
    boolean differ = !more.getOrDefault("thousands", "").equals(more.get("decimal_separator"));
    expect(differ, "thousands", "different from decimal_separator");
    return new CsvOptions(more);
  }

  private static void expect(boolean holds, String key, String wanted) {
    if (!holds) {
      throw new IllegalArgumentException(key + " must be " + wanted);
    }
  }

  /** Text that is equal for equal settings, and for no others. */
  String canonical() {
    StringBuilder text = new StringBuilder();
    new TreeMap<>(settings)
        .forEach((key, value) -> text.append(key + value.length() + ":" + value));
    return text.toString();
  }

  boolean isDefault() {
    return settings.isEmpty();
  }

  Optional<String> delimiter() {
    return get("delim");
  }

  int skip() {
    return Integer.parseInt(get("skip").orElse("0"));
  }

  boolean hasHeader() {
    return Boolean.parseBoolean(get("header").orElse("true"));
  }

  /** The text that stands for NULL. */
  String nullText() {
    return get("nullstr").orElse("");
  }

  /** SQL for a text that has no reader's option for {@link #nullText}, made NULL if it is that. */
  String orNull(String text) {
    return nullText().isEmpty()
        ? text
        : "nullif(" + text + ", " + LiteralText.quote(nullText()) + ")";
  }

  boolean trimsText() {
    return Boolean.parseBoolean(get("trim").orElse("true"));
  }

  Optional<String> dateFormat() {
    return get("dateformat");
  }

  Optional<String> timestampFormat() {
    return get("timestampformat").or(this::dateFormat);
  }

  /** Empty if nothing says which it is. */
  Optional<String> decimalSeparator() {
    return get("decimal_separator").or(() -> thousands().map(mark -> mark.equals(".") ? "," : "."));
  }

  Optional<String> thousands() {
    return get("thousands");
  }

  private Optional<String> get(String key) {
    return Optional.ofNullable(settings.get(key));
  }
}
