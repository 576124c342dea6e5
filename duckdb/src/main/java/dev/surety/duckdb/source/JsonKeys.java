package dev.surety.duckdb.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds every key in a JSON file, since each object may spell a column's name in its own way. */
final class JsonKeys {
  private static final String SHAPE =
      "json_keys(json) AS keys, starts_with(json, '{') AS is_object";
  private static final String IS_ODD =
      "NOT is_object OR len(keys) > list_unique([lower(trim(key)) FOR key IN keys])";

  private JsonKeys() {}

  /** The keys. A row that is not an object with keys that differ is bad input. */
  static List<String> of(DataFile file, TempDatabase database) {
    String objects = objects(file, file.sql());
    String query =
        String.format(
            "SELECT key, bool_or(odd) FROM (SELECT unnest(list_append(keys, NULL)) AS key,"
                + " %s AS odd"
                + " FROM (SELECT DISTINCT %s %s)) GROUP BY key ORDER BY key",
            IS_ODD, SHAPE, objects);
    List<List<Optional<String>>> found;
    try {
      found = database.query(query);
    } catch (DuckDbFailure e) {
      // DuckDB's own message gives the number of a later row.
      if (e.is("Invalid Input") && !isArray(file)) {
        String lines = "format = 'newline_delimited', ignore_errors = true";
        refuseFirstOddRow(file, read(file, file.sql(), lines), database);
      }
      throw e;
    }
    if (found.isEmpty() && !isArray(file)) {
      throw file.badInput("the file is empty");
    }
    if (found.stream().anyMatch(row -> row.get(1).equals(Optional.of("true")))) {
      refuseFirstOddRow(file, objects, database);
    }
    return found.stream().flatMap(row -> row.get(0).stream()).collect(Collectors.toList());
  }

  /** The FROM clause that gives the text of each row as {@code json}. */
  static String objects(DataFile file, String paths) {
    return read(file, paths, "format = 'auto'");
  }

  private static String read(DataFile file, String paths, String options) {
    return "FROM read_json_objects(" + paths + ", " + options + ", " + file.readerOptions() + ")";
  }

  private static void refuseFirstOddRow(DataFile file, String objects, TempDatabase database) {
    String query =
        String.format(
            "SELECT place, json FROM (SELECT row_number() OVER () AS place, json, %s %s)"
                + " WHERE json IS NULL OR %s ORDER BY place LIMIT 1",
            SHAPE, objects, IS_ODD);
    for (List<Optional<String>> row : database.query(query)) {
      String fault =
          row.get(1)
              .map(
                  text ->
                      (text.startsWith("{") ? "has a key twice: " : "is not an object: ")
                          + Conversion.show(text))
              .orElse("is not valid JSON in UTF-8");
      throw file.badInput("row " + row.get(0).orElseThrow() + " " + fault);
    }
  }

  private static boolean isArray(DataFile file) {
    try (InputStream bytes = file.open()) {
      return new String(bytes.readNBytes(1024), StandardCharsets.UTF_8)
          .matches("(?s)\ufeff?\\s*\\[.*");
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
