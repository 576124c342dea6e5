package dev.surety.duckdb.table;

import dev.surety.core.plan.Type;
import java.util.function.IntFunction;

/**
 * Moves a value between a type and the one that it is stored as, losing nothing. Unlike a cast, it
 * takes a timestamp to be in UTC whatever the session's zone.
 */
final class Recast {
  /** Holds an INTERVAL, whose text DuckDB cannot always read back. */
  static final Type INTERVAL_PARTS = Type.named("STRUCT(m BIGINT, d BIGINT, us BIGINT)");

  private Recast() {}

  static String of(String value, Type from, Type to) {
    TypeTree source = TypeTree.of(from);
    TypeTree target = TypeTree.of(to);
    if (from.sql().equals(to.sql()) || source.isIrregular() || target.isIrregular()) {
      return of(value, source, target, 0);
    }
    // CASE takes no array of a fixed size, so those are lists on the way.
    Type first = source.withLeaves(leaf -> leaf);
    Type last = target.withLeaves(leaf -> leaf);
    return cast(of(cast(value, from, first), TypeTree.of(first), TypeTree.of(last), 0), last, to);
  }

  private static String cast(String value, Type from, Type to) {
    return from.equals(to) ? value : Sql.cast(value, to);
  }

  private static String of(String value, TypeTree from, TypeTree to, int depth) {
    if (from.type.sql().equals(to.type.sql())) {
      return value;
    }
    if (from.form == TypeTree.Form.LEAF || to.form == TypeTree.Form.LEAF) {
      return leaf(value, from.type, to.type);
    }
    String item = "\"item " + depth + "\"";
    if (from.form == TypeTree.Form.LIST) {
      String each = of(item, from.parts.get(0), to.parts.get(0), depth + 1);
      String list = String.format("list_transform(%s, lambda %s: %s)", value, item, each);
      return to.isIrregular() ? list : Sql.cast(list, to.type);
    }
    if (from.form == TypeTree.Form.MAP) {
      return String.format(
          "map_from_entries(list_transform(map_entries(%s), lambda %s: {'key': %s, 'value': %s}))",
          value,
          item,
          of(item + ".key", from.parts.get(0), to.parts.get(0), depth + 1),
          of(item + ".value", from.parts.get(1), to.parts.get(1), depth + 1));
    }
    IntFunction<String> member =
        i -> of(member(value, from, i), from.parts.get(i), to.parts.get(i), depth);
    return to.form == TypeTree.Form.UNION
        ? union(value, to, member)
        : struct(value, from, to, member);
  }

  private static String member(String value, TypeTree of, int index) {
    return of.names.isEmpty()
        ? "struct_extract(" + value + ", " + (index + 1) + ")"
        : "(" + value + ")." + of.names.get(index);
  }

  private static String struct(
      String value, TypeTree from, TypeTree to, IntFunction<String> member) {
    String members =
        Sql.list(
            from.parts.size(),
            i -> (to.names.isEmpty() ? "" : to.names.get(i) + " := ") + member.apply(i));
    return String.format(
        "CASE WHEN %s IS NOT NULL THEN %s(%s%s) END",
        value,
        to.names.isEmpty() ? "row" : "struct_pack",
        members,
        from.form == TypeTree.Form.UNION
            ? ", tag := CAST(enum_code(union_tag(" + value + ")) AS VARCHAR)"
            : "");
  }

  private static String union(String value, TypeTree to, IntFunction<String> member) {
    StringBuilder cases = new StringBuilder("CASE (" + value + ").tag");
    for (int i = 0; i < to.parts.size(); i++) {
      String tagged = "union_value(" + to.names.get(i) + " := " + member.apply(i) + ")";
      cases.append(" WHEN '").append(i).append("' THEN ").append(Sql.cast(tagged, to.type));
    }
    return cases + " END";
  }

  private static String leaf(String value, Type from, Type to) {
    boolean toInstant = to.is(Type.Kind.TIMESTAMPTZ);
    if (isTimestamp(from) && isTimestamp(to) && toInstant != from.is(Type.Kind.TIMESTAMPTZ)) {
      return String.format(
          "CASE WHEN isfinite(%s) THEN %s ELSE %s END",
          value,
          Sql.cast(
              (toInstant ? "make_timestamptz" : "make_timestamp") + "(epoch_us(" + value + "))",
              to),
          Sql.cast(Sql.cast(value, Type.VARCHAR), to));
    }
    if (from.is(Type.Kind.INTERVAL)) {
      return String.format(
          "CASE WHEN %s IS NOT NULL THEN {'m': year(%1$s) * 12 + month(%1$s), 'd': day(%1$s),"
              + " 'us': hour(%1$s) * 3600000000 + minute(%1$s) * 60000000 + microsecond(%1$s)} END",
          value);
    }
    if (to.is(Type.Kind.INTERVAL)) {
      return String.format(
          "(to_months(CAST((%s).m AS INTEGER)) + to_days(CAST((%1$s).d AS INTEGER))"
              + " + to_microseconds((%1$s).us))",
          value);
    }
    if (from.equals(Type.decimal(38, 0)) && to.equals(Type.HUGEINT)) {
      // DuckDB's own cast divides in 128 bits, which costs five times the reading of the column.
      return String.format(
          "CASE WHEN %s BETWEEN -%2$d AND %2$d THEN CAST(CAST(CAST(%1$s AS DOUBLE) AS BIGINT) AS HUGEINT)"
              + " ELSE CAST(%1$s AS HUGEINT) END",
          value, 1L << 52);
    }
    if (from.sql().equals("BLOB") && to.is(Type.Kind.VARCHAR)) {
      return "decode(" + value + ")";
    }
    if (to.sql().startsWith("VARCHAR COLLATE ")) {
      return "(" + value + to.sql().substring("VARCHAR".length()) + ")";
    }
    return to.sql().equals("\"NULL\"") ? "NULL" : Sql.cast(value, to);
  }

  static boolean isTimestamp(Type type) {
    return type.sql().startsWith("TIMESTAMP") && !type.isNested();
  }
}
