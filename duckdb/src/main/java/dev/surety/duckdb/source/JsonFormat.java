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
    List<String> pointers = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      Type type = declared.get(i).type();
      List<String> spellings = new ArrayList<>();
      for (int place : places.get(i)) {
        pointers.add(pointer(keys.get(place)));
        spellings.add(value(type, keys.get(place), "cells[" + pointers.size() + "]"));
      }
      spellings.add("CAST(NULL AS VARCHAR)");
      values.add(options.orNull("coalesce(" + String.join(", ", spellings) + ")") + " AS r" + i);
    }
    String cells =
        pointers.isEmpty()
            ? "NULL"
            : "json_extract_string(json, [" + String.join(", ", pointers) + "])";
    return Part.of(
        file,
        Lists.map(declared, column -> conversion(column.type())),
        paths ->
            String.format(
                "SELECT %s FROM (SELECT json, %s AS cells %s)",
                String.join(", ", values), cells, JsonKeys.objects(file, paths)));
  }

  private Conversion conversion(Type type) {
    return type.isNested() ? new CastConversion(type, "JSON") : Conversion.fromText(type, options);
  }

  private static String value(Type type, String key, String cell) {
    if (type.sql().equals("JSON")) {
      return "CASE WHEN "
          + cell
          + " IS NOT NULL THEN CAST(json_extract(json, "
          + pointer(key)
          + ") AS VARCHAR) END";
    }
    if (!type.isExact()) {
      return cell;
    }
    // The parser rounds a fraction to a double, so one that is long is put in quotes first. A row
    // with a backslash may spell its key with escapes.
    return String.format(
        "CASE WHEN NOT contains(%1$s, '.') AND NOT contains(%1$s, 'e') THEN %1$s"
            + " WHEN regexp_matches(json, %2$s) OR contains(json, '\\')"
            + " THEN json_extract_string(regexp_replace(json, %3$s, '\\1\"\\2\"', 'g'), %4$s) ELSE %1$s END",
        cell,
        LiteralText.quote(Pattern.quote(key) + "\"\\s*:\\s*" + LONG_NUMBER),
        LiteralText.quote("(" + KEY_END + ")(" + LONG_NUMBER + ")"),
        pointer(key));
  }

  private static String pointer(String key) {
    return LiteralText.quote("/" + key.replace("~", "~0").replace("/", "~1"));
  }
}
