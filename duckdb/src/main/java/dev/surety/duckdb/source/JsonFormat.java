package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** JSON objects, one a line or in one array. A key that an object lacks is NULL. */
final class JsonFormat implements Format {
  /** A number, as the value of a key, that may have more digits than a double keeps. */
  private static final String LONG_NUMBER =
      "([^\\\\:,\\[\\s]\"\\s*:\\s*)(-?\\d(?:[\\d.]{15,}|[\\d.]*[eE])[\\deE+-]*)";

  private final TempDatabase database;
  private final CsvOptions options;

  JsonFormat(TempDatabase database, CsvOptions options) {
    this.database = database;
    this.options = options;
  }

  @Override
  public List<Column> columns(DataFile file) {
    keys(file);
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
    List<String> keys = keys(file);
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
        String pointer =
            LiteralText.quote("/" + keys.get(place).replace("~", "~0").replace("/", "~1"));
        pointers.add(pointer);
        spellings.add(value(type, pointer, "cells[" + pointers.size() + "]"));
      }
      spellings.add("CAST(NULL AS VARCHAR)");
      values.add("coalesce(" + String.join(", ", spellings) + ") AS r" + i);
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
                String.join(", ", values), cells, from(file, paths)));
  }

  private Conversion conversion(Type type) {
    return type.isNested() ? new CastConversion(type, "JSON") : Conversion.fromText(type, options);
  }

  private static String value(Type type, String pointer, String cell) {
    if (type.sql().equals("JSON")) {
      return "CASE WHEN "
          + cell
          + " IS NOT NULL THEN CAST(json_extract(json, "
          + pointer
          + ") AS VARCHAR) END";
    }
    if (!type.isExact()) {
      return cell;
    }
    // The parser rounds a fraction to a double, so one that is long is put in quotes first.
    return String.format(
        "CASE WHEN NOT contains(%1$s, '.') AND NOT contains(%1$s, 'e') THEN %1$s"
            + " WHEN regexp_matches(json, '[0-9.]{16}|[eE]-[0-9]{3}')"
            + " THEN json_extract_string(regexp_replace(json, %2$s, '\\1\"\\2\"', 'g'), %3$s) ELSE %1$s END",
        cell, LiteralText.quote(LONG_NUMBER), pointer);
  }

  /** Every key of every object, since each object may spell a column's name in its own way. */
  private List<String> keys(DataFile file) {
    String objects = from(file, file.sql());
    String shapes =
        "SELECT DISTINCT json_keys(json) AS keys, starts_with(json, '{') AS is_object " + objects;
    String isOdd = "NOT is_object OR len(keys) > list_unique([lower(trim(key)) FOR key IN keys])";
    List<List<Optional<String>>> found =
        database.query(
            "SELECT key, bool_or(odd) FROM (SELECT unnest(list_append(keys, NULL)) AS key, "
                + isOdd
                + " AS odd FROM ("
                + shapes
                + ")) GROUP BY key ORDER BY key");
    if (found.isEmpty() && !isArray(file)) {
      throw file.badInput("the file is empty");
    }
    if (found.stream().anyMatch(row -> row.get(1).equals(Optional.of("true")))) {
      List<Optional<String>> odd =
          database
              .query(
                  "SELECT place, json FROM (SELECT json, row_number() OVER () AS place, json_keys(json) AS keys,"
                      + " starts_with(json, '{') AS is_object "
                      + objects
                      + ") WHERE "
                      + isOdd
                      + " ORDER BY place LIMIT 1")
              .get(0);
      String text = odd.get(1).orElse("null");
      throw file.badInput(
          "row "
              + odd.get(0).orElseThrow()
              + (text.startsWith("{") ? " has a key twice: " : " is not an object: ")
              + Conversion.show(text));
    }
    return found.stream().flatMap(row -> row.get(0).stream()).collect(Collectors.toList());
  }

  private static boolean isArray(DataFile file) {
    try (InputStream bytes = file.open()) {
      return new String(bytes.readNBytes(64), StandardCharsets.UTF_8).contains("[");
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static String from(DataFile file, String paths) {
    return "FROM read_json_objects(" + paths + ", format = 'auto', " + file.readerOptions() + ")";
  }
}
