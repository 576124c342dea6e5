package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** JSON objects, one a line or in one array. A key that an object lacks is NULL. */
final class JsonFormat implements Format {
  /** A number that may have more digits than a double keeps. */
  private static final String LONG_NUMBER = "-?\\d(?:[\\d.]{15,}|[\\d.]*[eE])[\\deE+-]*";

  /** The quote that closes a key, and the colon. A quote that opens a value does not match. */
  private static final String KEY_END = "[^\\\\:,\\[\\s]\"\\s*:\\s*";

  private final TempDatabase database;
  private final CsvOptions options;

  JsonFormat(TempDatabase database, CsvOptions options) {
    this.database = database;
    this.options = options;
  }

  @Override
  public List<Column> columns(DataFile file) {
    JsonKeys.of(file, database);
    String read =
        "FROM read_json("
            + file.sql()
            + ", records = true, sample_size = -1, "
            + file.readerOptions()
            + ")";
    // DuckDB guesses at dates more boldly than they may be read.
    return Lists.map(
        database.describe(read),
        column ->
            Conversion.isTime(column.type()) || column.type().sql().matches("TIME|UUID")
                ? new Column(column.name(), Type.VARCHAR)
                : column);
  }

  @Override
  public List<Type> typesInText() {
    return List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ);
  }

  @Override
  public Part bind(DataFile file, List<Column> declared, boolean hasNotNull) {
    List<String> keys = JsonKeys.of(file, database);
    Header header = new Header(keys);
    List<List<Integer>> places = header.find(declared);
    if (!keys.isEmpty() && places.stream().allMatch(List::isEmpty)) {
      throw file.badInput(header.lacks(declared.get(0)));
    }
    List<String> read = new ArrayList<>();
    List<String> exact = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      Type type = declared.get(i).type();
      List<String> choices = new ArrayList<>();
      for (String key : Lists.<Integer, String>map(places.get(i), keys::get)) {
        if (type.isExact()) {
          exact.add(key);
          choices.add("digits[" + exact.size() + "]");
        }
        read.add(key);
        choices.add(value(type, key, "cells[" + read.size() + "]"));
      }
      choices.add("CAST(NULL AS VARCHAR)");
      values.add(options.orNull("coalesce(" + String.join(", ", choices) + ")") + " AS r" + i);
    }
    String select =
        String.format(
            "SELECT %s FROM (SELECT json, %s AS cells, %s AS digits ",
            String.join(", ", values), extract("json", read), digits(exact));
    return Part.of(
        file,
        Lists.map(declared, column -> conversion(column.type())),
        paths -> select + JsonKeys.objects(file, paths) + ")");
  }

  private Conversion conversion(Type type) {
    return type.isNested() ? new CastConversion(type, "JSON") : Conversion.fromText(type, options);
  }

  private static String value(Type type, String key, String cell) {
    return type.sql().equals("JSON")
        ? String.format(
            "CASE WHEN %s IS NOT NULL THEN CAST(json_extract(json, %s) AS VARCHAR) END",
            cell, pointer(key))
        : cell;
  }

  /**
   * The values of these keys with all their digits, on a row where the parser might round one to a
   * double; else NULL. A row with a backslash may spell a key with escapes.
   */
  private static String digits(List<String> keys) {
    String anyKey = String.join("|", Lists.map(keys, Pattern::quote));
    String quoted =
        "regexp_replace(json, "
            + LiteralText.quote("(" + KEY_END + ")(" + LONG_NUMBER + ")")
            + ", '\\1\"\\2\"', 'g')";
    return String.format(
        "CASE WHEN regexp_matches(json, %s) OR contains(json, '\\') THEN %s END",
        LiteralText.quote("(" + anyKey + ")\"\\s*:\\s*" + LONG_NUMBER), extract(quoted, keys));
  }

  private static String extract(String json, List<String> keys) {
    String pointers = String.join(", ", Lists.map(keys, JsonFormat::pointer));
    return keys.isEmpty() ? "NULL" : "json_extract_string(" + json + ", [" + pointers + "])";
  }

  private static String pointer(String key) {
    return LiteralText.quote("/" + key.replace("~", "~0").replace("/", "~1"));
  }
}
