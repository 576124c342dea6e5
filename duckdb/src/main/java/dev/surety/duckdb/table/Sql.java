package dev.surety.duckdb.table;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Field;
import dev.surety.duckdb.source.TempDatabase;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Pieces of SQL. */
final class Sql {
  private Sql() {}

  /** A comma-separated list of what {@code item} gives for each index below {@code count}. */
  static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
  }

  static <T> String list(Collection<T> items, Function<T, String> item) {
    return String.join(", ", Lists.map(items, item));
  }

  /** c0, c1 and so on. */
  static String cells(int count) {
    return list(count, i -> "c" + i);
  }

  static String unionAll(List<String> queries) {
    // A balanced tree, since DuckDB limits the depth of a query.
    int half = queries.size() / 2;
    return half == 0
        ? queries.get(0)
        : String.format(
            "(%s) UNION ALL (%s)",
            unionAll(queries.subList(0, half)), unionAll(queries.subList(half, queries.size())));
  }

  /** A NUL would end the statement, so it is spelled as a call. */
  static String text(@Nullable String value) {
    return value == null
        ? "NULL"
        : "(" + LiteralText.quote(value).replace("\0", "' || chr(0) || '") + ")";
  }

  static String path(Path file) {
    return LiteralText.quote(file.toString());
  }

  static String cast(String value, Type type) {
    return "CAST(" + value + " AS " + type + ")";
  }

  /** The item of {@code values} at {@code index}, counted from 0. */
  static String pick(List<Literal> values, Type type, String index) {
    if (Set.copyOf(values).size() == 1) {
      return cast(text(LiteralText.cell(values.get(0))), type);
    }
    return String.format(
        "CAST([%s] AS %s[])[CAST(%s AS BIGINT) + 1]",
        list(values, value -> text(LiteralText.cell(value))), type, index);
  }

  /** As {@link dev.surety.core.change.Identity}, for SQL that has no plan. */
  static List<String> identity(String value, Type type) {
    if (type.equalMeansIdentical()) {
      return List.of(value);
    }
    return List.of(
        value,
        type.isFloating()
            ? String.format("(%s = 0 AND signbit(%1$s))", value)
            : cast(value, Type.VARCHAR));
  }

  /** Keys by which only identical rows fall in one group. A group keeps them as they are. */
  static String identity(List<Field> fields) {
    return list(fields.size(), i -> String.join(", ", identity("c" + i, fields.get(i).type())));
  }

  /** Keeps a query's rows, and returns the name of their table. */
  static String keep(String query, TempDatabase database) {
    String table = database.newName();
    database.execute("CREATE TABLE " + table + " AS " + query);
    return table;
  }

  static long count(String relation, TempDatabase database) {
    return database.counts("SELECT count(*) FROM " + relation).get(0);
  }
}
