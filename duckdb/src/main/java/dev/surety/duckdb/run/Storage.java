package dev.surety.duckdb.run;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.sql.bind.Lexer;
import dev.surety.sql.bind.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps a query's rows under a name. A DuckDB table cannot hold a struct without field names, such
 * as {@code (1, 'a')}, so that is stored with names, which a view takes off.
 */
final class Storage {
  private Storage() {}

  /** Gives the name of the table that holds the rows, which is another if there is a view. */
  static String create(String name, List<Column> columns, String query, TempDatabase database) {
    String names = list(columns, column -> Names.quote(column.name()));
    if (columns.stream().noneMatch(column -> isUnnamed(column.type().sql()))) {
      database.execute("CREATE TABLE " + name + " (" + names + ") AS " + query);
      return name;
    }
    String table = database.newName();
    String stored = convert(columns, "CAST(%s AS %s)", Storage::withNames);
    String shown = convert(columns, "cast_to_type(%s, %s)", Storage::sample);
    database.execute(
        String.format(
            "CREATE TABLE %s (%s) AS SELECT %s FROM (%s\n) result(%2$s)",
            table, names, stored, query));
    database.execute(
        String.format("CREATE VIEW %s (%s) AS SELECT %s FROM %s", name, names, shown, table));
    return table;
  }

  private static String convert(List<Column> columns, String form, Function<String, String> to) {
    return list(
        columns,
        column -> {
          String name = Names.quote(column.name());
          String type = column.type().sql();
          return isUnnamed(type) ? String.format(form, name, to.apply(type)) : name;
        });
  }

  /** Whether it is a struct without names, or a list of such. Nothing else can hold one. */
  private static boolean isUnnamed(String type) {
    if (!type.startsWith("STRUCT(")) {
      return false;
    }
    Token afterFirstWord = Lexer.tokens(type).get(3);
    return Stream.of(",", "(", ")", "[", "WITH").anyMatch(afterFirstWord::is);
  }

  private static String withNames(String type) {
    if (!isUnnamed(type)) {
      return type;
    }
    List<String> named = new ArrayList<>();
    for (String field : fields(type)) {
      named.add("f" + named.size() + " " + withNames(field));
    }
    return "STRUCT(" + String.join(", ", named) + type.substring(type.lastIndexOf(')'));
  }

  /** Some value of the type, which has no spelling in SQL. */
  private static String sample(String type) {
    if (!isUnnamed(type)) {
      return "CAST(NULL AS " + type + ")";
    }
    return type.endsWith("]")
        ? "[" + sample(type.substring(0, type.lastIndexOf('['))) + "]"
        : "row(" + list(fields(type), Storage::sample) + ")";
  }

  private static List<String> fields(String struct) {
    String body = struct.substring(struct.indexOf('(') + 1, struct.lastIndexOf(')'));
    return Lists.map(Lexer.split(Lexer.tokens(body), ",", 0), field -> Lexer.span(body, field));
  }

  private static <T> String list(List<T> items, Function<T, String> spell) {
    return String.join(", ", Lists.map(items, spell));
  }
}
