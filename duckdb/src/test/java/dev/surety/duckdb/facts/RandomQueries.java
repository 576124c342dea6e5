package dev.surety.duckdb.facts;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Random queries over the tables of {@link RandomTables}. Each gives three integers a, b and c. */
final class RandomQueries {
  private final Random random;
  private final List<String> ctes = new ArrayList<>();
  private int aliases;

  private RandomQueries(Random random) {
    this.random = random;
  }

  static String next(Random random) {
    RandomQueries maker = new RandomQueries(random);
    String body = maker.query(1 + random.nextInt(3));
    return (maker.ctes.isEmpty() ? "" : "WITH RECURSIVE " + String.join(", ", maker.ctes) + " ")
        + body;
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  private String number() {
    return String.valueOf(random.nextInt(4));
  }

  private String column(String... tables) {
    return pick(tables) + "." + pick("a", "a", "b", "b", "c");
  }

  private String value(String... tables) {
    String x = column(tables);
    String y = column(tables);
    switch (random.nextInt(20)) {
      case 0:
        return number();
      case 1:
        return x + pick(" + ", " - ", " * ") + pick(y, number());
      case 2:
        return pick("coalesce(", "nullif(", "least(", "greatest(")
            + x
            + ", "
            + pick(y, number())
            + ")";
      case 3:
        return "CASE WHEN "
            + condition(tables)
            + " THEN "
            + x
            + pick("", " ELSE " + pick(y, number()))
            + " END";
      default:
        return x;
    }
  }

  private String condition(String... tables) {
    String x = column(tables);
    switch (random.nextInt(9)) {
      case 0:
        return x + pick(" IS NULL", " IS NOT NULL");
      case 1:
        return "(" + condition(tables) + pick(" OR ", " AND ") + condition(tables) + ")";
      case 2:
        return x + pick(" IN (", " NOT IN (") + number() + ", " + number() + ")";
      default:
        return x
            + pick(" = ", " = ", " <> ", " < ", " >= ", " IS NOT DISTINCT FROM ")
            + pick(number(), column(tables));
    }
  }

  /** Three values in a random order. */
  private String select(String first, String second, String third) {
    List<String> values = new ArrayList<>(List.of(first, second, third));
    Collections.shuffle(values, random);
    List<String> casts =
        Lists.map(values, value -> value.matches("t\\d+\\.\\w") ? value : "(" + value + ")::INT");
    return "SELECT "
        + String.join(
            ", ", Lists.zip(casts, List.of("a", "b", "c"), (value, name) -> value + " AS " + name));
  }

  private String selectFrom(String... tables) {
    return select(pick(tables[0] + ".a", value(tables)), value(tables), value(tables));
  }

  private String table(int depth) {
    if (depth <= 0 || random.nextInt(4) == 0) {
      return !ctes.isEmpty() && random.nextInt(3) == 0
          ? "w" + random.nextInt(ctes.size())
          : pick("p", "q", "r", "p", "q", "m");
    }
    String inner = query(depth);
    if (random.nextInt(3) > 0) {
      return "(" + inner + ")";
    }
    ctes.add("w" + ctes.size() + " AS MATERIALIZED (" + inner + ")");
    return "w" + (ctes.size() - 1);
  }

  private String query(int depth) {
    String x = "t" + aliases++;
    String y = "t" + aliases++;
    String from = " FROM " + table(depth - 1) + " " + x;
    switch (random.nextInt(16)) {
      case 0:
        return selectFrom(x) + from + " WHERE " + condition(x);
      case 1:
        return selectFrom(x).replaceFirst("SELECT", pick("SELECT DISTINCT", "SELECT"))
            + from
            + pick("", " ORDER BY ALL LIMIT 2", " ORDER BY ALL OFFSET 1");
      case 2:
      case 3:
        return grouped(x, from);
      case 4:
      case 5:
        return windowed(x, from);
      case 6:
      case 7:
        return "("
            + selectFrom(x)
            + from
            + pick("", " WHERE " + condition(x))
            + ")"
            + pick(
                " UNION ALL ",
                " UNION ALL ",
                " UNION ALL ",
                " UNION ",
                " INTERSECT ",
                " EXCEPT ",
                " EXCEPT ALL ",
                " INTERSECT ALL ")
            + "("
            + selectFrom(y)
            + " FROM "
            + table(depth - 1)
            + " "
            + y
            + pick("", " WHERE " + condition(y))
            + ")";
      case 8:
      case 9:
        return correlated(x, y, from, " FROM " + table(depth - 2) + " " + y);
      case 10:
        return generated(x, from);
      default:
        return joined(x, y, from, table(depth - 1) + " " + y);
    }
  }

  private String match(String x, String y) {
    return pick(
            x + ".b = " + y + ".a",
            x + ".a = " + y + ".a",
            column(x) + pick(" = ", " = ", " IS NOT DISTINCT FROM ", " < ") + column(y))
        + pick("", "", " AND " + condition(x, y));
  }

  private String joined(String x, String y, String from, String other) {
    String kind =
        pick("INNER", "INNER", "LEFT", "LEFT", "LEFT", "RIGHT", "FULL", "FULL", "SEMI", "ANTI");
    if (random.nextInt(8) == 0) {
      return selectFrom(x, y) + from + ", " + other + " WHERE " + match(x, y);
    }
    String select =
        kind.equals("SEMI") || kind.equals("ANTI")
            ? selectFrom(x)
            : select(pick(x + ".a", "coalesce(" + x + ".a, " + y + ".a)"), value(x, y), value(y));
    return select + from + " " + kind + " JOIN " + other + " ON " + match(x, y);
  }

  private String aggregate(String x) {
    String function = pick("count", "sum", "min", "max", "any_value", "bit_or");
    return pick(
            "count(*)",
            function + "(" + pick("", "", "DISTINCT ") + column(x) + ")",
            "arg_max(" + column(x) + ", " + column(x) + ")")
        + pick("", "", " FILTER (WHERE " + condition(x) + ")");
  }

  private String grouped(String x, String from) {
    String first = column(x);
    String second = column(x);
    switch (random.nextInt(6)) {
      case 0:
        return select(aggregate(x), aggregate(x), aggregate(x)) + from;
      case 1:
        return select(first, second, pick(aggregate(x), "GROUPING(" + first + ")"))
            + from
            + " GROUP BY "
            + pick("ROLLUP", "CUBE")
            + " ("
            + first
            + ", "
            + second
            + ")";
      case 2:
        return select(first, second, aggregate(x)) + from + " GROUP BY " + first + ", " + second;
      default:
        return select(
                first,
                pick(aggregate(x), "max(" + second + ")"),
                pick(aggregate(x), "min(" + second + ")", "count(" + second + ")"))
            + from
            + " GROUP BY "
            + first
            + pick("", " HAVING " + aggregate(x) + " > " + number());
    }
  }

  private String windowed(String x, String from) {
    String key = column(x);
    String over = " OVER (" + pick("PARTITION BY " + key, "PARTITION BY " + key, "");
    String sorted = column(x);
    String ordered = over + " ORDER BY " + sorted + pick("", " DESC");
    String frame =
        pick(
            "",
            " ROWS 1 PRECEDING",
            " ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING",
            " ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW");
    String rank =
        pick("row_number()", "row_number()", "rank()", "dense_rank()", "ntile(2)") + ordered + ")";
    String other =
        pick(
            rank,
            aggregate(x) + pick(over, ordered + frame) + ")",
            aggregate(x) + pick(over, ordered + frame) + ")",
            pick("lag(", "lead(")
                + pick(sorted, column(x))
                + pick("", ", 1, 0", " IGNORE NULLS")
                + ")"
                + ordered
                + ")",
            pick("first_value(", "last_value(")
                + column(x)
                + pick("", " IGNORE NULLS")
                + ")"
                + ordered
                + frame
                + ")");
    return select(key, pick(sorted, column(x), rank, aggregate(x) + over + ")"), other)
        + from
        + pick("", " QUALIFY " + rank + pick(" = 1", " <= 2", " = 2"));
  }

  private String correlated(String x, String y, String from, String inner) {
    String rows = inner + " WHERE " + match(x, y);
    switch (random.nextInt(5)) {
      case 0:
        return selectFrom(x)
            + from
            + pick(" WHERE ", " WHERE NOT ")
            + "EXISTS (SELECT 1"
            + rows
            + ")";
      case 1:
        return selectFrom(x)
            + from
            + " WHERE "
            + column(x)
            + pick(" IN", " NOT IN", " > ANY")
            + " (SELECT "
            + column(y)
            + inner
            + ")";
      case 2:
        return select(
                x + ".a", value(x), "SELECT " + pick("count(", "max(") + column(y) + ")" + rows)
            + from;
      default:
        String lateral = "t" + aliases++;
        String side =
            pick(
                selectFrom(y, y, x)
                    + rows
                    + pick("", " ORDER BY ALL LIMIT 1", " ORDER BY ALL LIMIT 2"),
                select(y + ".a", y + ".b", "count(*)")
                    + rows
                    + " GROUP BY "
                    + y
                    + ".a, "
                    + y
                    + ".b");
        return selectFrom(pick(x, lateral), lateral)
            + from
            + pick(" LEFT", " INNER")
            + " JOIN LATERAL ("
            + side
            + ") "
            + lateral
            + " ON TRUE";
    }
  }

  private String generated(String x, String from) {
    switch (random.nextInt(4)) {
      case 0:
        return select(
                x + ".a", value(x), "unnest([" + pick(column(x), number()) + ", " + number() + "])")
            + from;
      case 1:
        return select(x + ".a", value(x), "s")
            + from
            + ", "
            + pick("range(", "generate_series(")
            + pick(number(), column(x))
            + ", "
            + pick(number(), column(x))
            + pick("", ", 2", ", -1")
            + ") g(s)";
      case 2:
        return select(x + ".a", "u", "v")
            + from
            + " JOIN (VALUES ("
            + number()
            + ", 1), ("
            + number()
            + ", "
            + pick(number(), "NULL")
            + ")) g(u, v) ON u = "
            + column(x);
      default:
        String name = "w" + ctes.size();
        ctes.add(
            name
                + " AS (SELECT a, b, 0 AS c"
                + from
                + pick(" UNION ", " UNION ALL ")
                + "SELECT "
                + value("s")
                + ", "
                + pick("s.b", "s.a")
                + ", s.c + 1 FROM "
                + name
                + " s WHERE s.c < "
                + number()
                + ")");
        return "SELECT * FROM " + name;
    }
  }
}
