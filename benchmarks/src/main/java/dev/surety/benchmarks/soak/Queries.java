package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Supplier;

/** Random queries, with every operator, over some tables. */
final class Queries {
  private final Dice dice;
  private final List<Relation> tables;
  private final List<String> ctes = new ArrayList<>();
  private int names;

  private Queries(Dice dice, List<Relation> tables) {
    this.dice = dice;
    this.tables = new ArrayList<>(tables);
  }

  static String next(Dice dice, List<Relation> tables) {
    Queries maker = new Queries(dice, tables);
    String body = maker.query(dice.oneIn(3) ? 1 : 0).sql;
    return (maker.ctes.isEmpty() ? "" : "WITH RECURSIVE " + String.join(", ", maker.ctes) + " ")
        + body;
  }

  private Relation query(int depth) {
    switch (dice.below(16)) {
      case 0:
      case 1:
        return setOperation(depth);
      case 2:
        return recursion();
      case 3:
      case 4:
      case 5:
        return withSubquery(table(depth));
      case 6:
      case 7:
      case 8:
      case 9:
        if (dice.oneIn(8)) {
          return commaJoin(table(depth), table(0));
        }
        Relation joined = join(depth);
        return dice.oneIn(3) ? block(joined, where(joined, 4)) : plain(joined, where(joined, 4));
      default:
        Relation from = table(depth);
        return block(from, where(from, 3));
    }
  }

  /** One SELECT over a FROM and a WHERE that are given. */
  private Relation block(Relation from, String where) {
    switch (dice.below(12)) {
      case 0:
      case 1:
      case 2:
        return grouped(from, where);
      case 3:
      case 4:
      case 5:
      case 6:
        return windowed(from, where);
      case 7:
      case 8:
        return cut(from, where);
      case 9:
        return guarded(from);
      default:
        return plain(from, where);
    }
  }

  private Relation table(int depth) {
    if (depth <= 0) {
      return dice.pick(tables).as(name("x"));
    }
    Relation inner = query(dice.oneIn(5) ? depth : depth - 1);
    return (dice.oneIn(3)
            ? cte(name("w"), dice.pick("", "MATERIALIZED "), inner)
            : inner.bracketed())
        .as(name("x"));
  }

  private Relation cte(String name, String hint, Relation query) {
    ctes.add(name + " AS " + hint + query.bracketed());
    Relation table = new Relation(name, query.columns);
    tables.add(table);
    return table;
  }

  private String name(String prefix) {
    return prefix + names++;
  }

  private Scalars over(Relation from) {
    return new Scalars(dice, from.columns);
  }

  private String where(Relation from, int times) {
    return dice.sometimes(times, () -> " WHERE " + over(from).condition());
  }

  private List<Term> items(Relation from) {
    return Lists.concat(
        dice.some(from.columns, 2), dice.times(dice.between(1, 3), over(from)::value));
  }

  private Relation plain(Relation from, String where) {
    List<Term> items = items(from);
    if (dice.oneIn(12)) {
      Term first = over(from).value();
      String list =
          "[" + first + dice.sometimes(2, () -> ", " + over(from).value(first.kind)) + "]";
      String maybeEmpty = "CASE WHEN " + over(from).condition() + " THEN " + list + " END";
      items =
          Lists.concat(
              items, List.of(new Term("unnest(" + dice.pick(list, maybeEmpty) + ")", first.kind)));
    }
    return Relation.select(
        dice.oneIn(8) ? "SELECT DISTINCT" : "SELECT", items, " FROM " + from + where);
  }

  /** A column that would raise but for a WHERE, and often a filter on that column above it. */
  private Relation guarded(Relation from) {
    Guarded risky = Guarded.next(dice, over(from));
    Relation rows =
        Relation.select(
            "SELECT",
            Lists.concat(List.of(risky.value), dice.some(from.columns, 2)),
            " FROM " + from + " WHERE " + risky.guard);
    if (dice.oneIn(2)) {
      return rows;
    }
    Relation inner = rows.bracketed().as(name("x"));
    return plain(inner, " WHERE " + new Scalars(dice, inner.columns.subList(0, 1)).condition());
  }

  private Relation cut(Relation from, String where) {
    List<Term> order = dice.some(from.columns, 3);
    String rest = " FROM " + from + where;
    if (dice.oneIn(3)) {
      List<Term> key = dice.some(from.columns, 2);
      return Relation.select(
          "SELECT DISTINCT ON (" + Term.list(key) + ")",
          Lists.concat(key, dice.some(from.columns, 3)),
          rest
              + dice.pick(
                  "",
                  Summaries.order(dice, Lists.concat(key, order)),
                  Summaries.order(dice, order)));
    }
    return Relation.select(
        "SELECT",
        dice.oneIn(3) ? order : Lists.concat(order.subList(0, 1), items(from)),
        rest
            + dice.pick(
                "", " ORDER BY ALL", Summaries.order(dice, order), Summaries.order(dice, order))
            + dice.pick(
                " LIMIT 1", " LIMIT 1", " LIMIT 2", " LIMIT 3", " LIMIT 2 OFFSET 1", " OFFSET 1"));
  }

  private Relation grouped(Relation from, String where) {
    Summaries summaries = new Summaries(dice, from.columns);
    List<Term> keys = dice.oneIn(5) ? List.of() : dice.some(from.columns, 2);
    List<Term> calls = dice.times(dice.between(2, 3), summaries::aggregate);
    String grouping = Term.list(keys);
    if (!keys.isEmpty() && dice.oneIn(5)) {
      calls.set(
          0, dice.oneIn(2) ? calls.get(0) : new Term("GROUPING(" + grouping + ")", Kind.INTEGER));
      grouping =
          dice.pick(
              "ROLLUP (" + grouping + ")",
              "CUBE (" + grouping + ")",
              "GROUPING SETS ((" + grouping + "), (" + keys.get(0) + "))");
    }
    Scalars results = new Scalars(dice, Lists.concat(keys, calls));
    return Relation.select(
        "SELECT",
        Lists.concat(
            dice.oneIn(6) && !keys.isEmpty() ? keys.subList(1, keys.size()) : keys,
            calls,
            dice.times(dice.below(4) / 3, () -> results.computed(calls.get(0).kind))),
        " FROM "
            + from
            + where
            + (keys.isEmpty() ? "" : " GROUP BY " + grouping)
            + having(results, keys.isEmpty()));
  }

  private String having(Scalars results, boolean total) {
    String having = dice.sometimes(5, () -> " HAVING " + results.condition());
    return total ? having + PlainText.totalHint(!having.isEmpty()) : having;
  }

  private Relation windowed(Relation from, String where) {
    Summaries summaries = new Summaries(dice, from.columns);
    List<Term> calls = dice.times(dice.between(1, 3), summaries::window);
    String qualify =
        dice.oneIn(3)
            ? new Scalars(dice, Lists.concat(calls, summaries.subjects())).condition()
                + " AND "
                + summaries.rank()
                + " > 0"
            : summaries.rank() + dice.pick(" = 1", " = 1", " <= 2", " = 2", " > 1");
    return Relation.select(
        "SELECT",
        Lists.concat(
            Lists.filter(new LinkedHashSet<>(summaries.subjects()), each -> !dice.oneIn(5)), calls),
        " FROM " + from + where + dice.sometimes(4, () -> " QUALIFY " + qualify));
  }

  private Relation setOperation(int depth) {
    Relation first = dice.oneIn(3) ? query(0) : narrow(table(depth));
    Relation from = table(0);
    Relation second =
        Relation.select(
            "SELECT",
            Lists.map(first.columns, column -> over(from).value(column.kind)),
            " FROM " + from + where(from, 2));
    String operator =
        dice.pick(
            "UNION ALL",
            "UNION ALL",
            "UNION",
            "UNION ALL BY NAME",
            "INTERSECT",
            "INTERSECT ALL",
            "EXCEPT",
            "EXCEPT ALL");
    return new Relation(
        first.bracketed() + " " + operator + " " + second.bracketed(), first.columns);
  }

  private Relation narrow(Relation from) {
    return Relation.select(
        "SELECT",
        dice.times(dice.between(1, 3), over(from)::value),
        " FROM " + from + where(from, 2));
  }

  /** The first column counts the rounds, and ends them. */
  private Relation recursion() {
    Relation from = table(0);
    Term start = new Term(String.valueOf(dice.below(2)), Kind.INTEGER);
    Relation base =
        Relation.select(
            "SELECT",
            Lists.concat(List.of(start), dice.some(from.columns, 3)),
            " FROM " + from + where(from, 3));
    String name = name("w");
    Relation last = new Relation(name, base.columns).as(name("x"));
    Relation other = table(0);
    Relation read =
        dice.oneIn(2)
            ? last
            : new Relation(
                last + " JOIN " + other + " ON " + equality(last, other),
                Lists.concat(last.columns, other.columns));
    Term round = last.columns.get(0);
    List<Term> next =
        Lists.map(
            last.columns,
            column ->
                column == round
                    ? new Term(round + " + 1", Kind.INTEGER)
                    : dice.oneIn(2) ? column : over(read).value(column.kind));
    Relation step =
        Relation.select(
            "SELECT",
            next,
            " FROM "
                + read
                + " WHERE "
                + round
                + " < "
                + dice.between(1, 3)
                + dice.sometimes(3, () -> " AND " + over(read).condition()));
    Relation all =
        cte(name, "", new Relation(base + dice.pick(" UNION ALL ", " UNION ") + step, base.columns))
            .as(name("x"));
    return Relation.select("SELECT", all.columns, " FROM " + all);
  }

  private Relation withSubquery(Relation from) {
    Relation inner = table(dice.oneIn(6) ? 1 : 0);
    String rows = dice.oneIn(3) ? where(inner, 2) : " WHERE " + match(from, inner);
    Relation query = dice.oneIn(4) ? block(inner, rows).bracketed().as(name("x")) : inner;
    String rest = " FROM " + query + (query == inner ? rows : "");
    Term result = over(query).value();
    Term operand = over(from).value(result.kind);
    Term subquery;
    switch (dice.below(8)) {
      case 0:
      case 1:
        subquery =
            new Term("(" + dice.pick("", "NOT ") + "EXISTS (SELECT 1" + rest + "))", Kind.BOOLEAN);
        break;
      case 2:
      case 3:
        String test =
            dice.pick(" IN ", " NOT IN ", over(from).comparison() + dice.pick("ANY ", "ALL "));
        subquery = new Term("(" + operand + test + "(SELECT " + result + rest + "))", Kind.BOOLEAN);
        break;
      case 6:
        subquery =
            new Term(
                "(("
                    + operand
                    + ", "
                    + over(from).column(Kind.INTEGER)
                    + ")"
                    + dice.pick(" IN ", " NOT IN ")
                    + "(SELECT "
                    + over(inner).value(operand.kind)
                    + ", "
                    + over(inner).column(Kind.INTEGER)
                    + " FROM "
                    + inner
                    + where(inner, 2)
                    + "))",
                Kind.BOOLEAN);
        break;
      case 4:
        subquery =
            new Term(
                "(SELECT " + result + rest + dice.pick("", " LIMIT 1", " ORDER BY 1 LIMIT 1") + ")",
                result.kind);
        break;
      default:
        Term call = new Summaries(dice, query.columns).aggregate();
        subquery = new Term("(SELECT " + call + rest + ")", call.kind);
    }
    List<Term> items = Lists.concat(List.of(operand), items(from));
    if (dice.oneIn(2)) {
      return Relation.select("SELECT", Lists.concat(items, List.of(subquery)), " FROM " + from);
    }
    return Relation.select(
        "SELECT",
        items,
        " FROM "
            + from
            + " WHERE "
            + subquery
            + (subquery.kind == Kind.BOOLEAN
                ? ""
                : over(from).comparison() + over(from).column(subquery.kind)));
  }

  private Relation join(int depth) {
    boolean leftIsDeep = dice.oneIn(2);
    Relation left = dice.oneIn(8) ? join(0) : table(leftIsDeep ? depth : 0);
    Relation right = dice.oneIn(12) ? values() : table(leftIsDeep ? 0 : depth);
    String kind = dice.pick("", "LEFT ");
    String on;
    switch (dice.below(12)) {
      case 0:
        Term time = over(left).column();
        kind = "ASOF " + kind;
        on =
            dice.pick("", equality(left, right) + " AND ")
                + time
                + dice.pick(" >= ", " > ", " <= ", " < ")
                + over(right).column(time.kind);
        break;
      case 1:
      case 2:
        Relation rows = block(right, " WHERE " + match(left, right)).bracketed().as(name("x"));
        right = new Relation("LATERAL " + rows, rows.columns);
        on = "TRUE";
        break;
      case 3:
        right = series(left);
        on = "TRUE";
        break;
      default:
        kind =
            dice.pick(
                "", "", "LEFT ", "LEFT ", "LEFT ", "RIGHT ", "FULL ", "FULL ", "SEMI ", "ANTI ");
        on = match(left, right);
    }
    return new Relation(
        left + " " + kind + "JOIN " + right + " ON " + on,
        kind.equals("SEMI ") || kind.equals("ANTI ")
            ? left.columns
            : Lists.concat(left.columns, right.columns));
  }

  private Relation commaJoin(Relation left, Relation right) {
    return block(
        new Relation(left + ", " + right, Lists.concat(left.columns, right.columns)),
        " WHERE " + match(left, right));
  }

  private Relation values() {
    List<Term> columns =
        Relation.numbered(List.of(Kind.INTEGER, dice.pick(List.of(Kind.values()))));
    Scalars constants = new Scalars(dice, columns);
    List<String> rows =
        dice.times(
            dice.between(1, 3),
            () -> "(" + Term.list(Lists.map(columns, each -> constants.constant(each.kind))) + ")");
    return withColumnNames(new Relation("(VALUES " + String.join(", ", rows) + ")", columns));
  }

  private Relation series(Relation left) {
    Supplier<String> end =
        () ->
            dice.oneIn(2)
                ? String.valueOf(dice.below(4))
                : "CAST(" + over(left).column(Kind.INTEGER) + " % 4 AS BIGINT)";
    String call =
        dice.pick("range(", "generate_series(")
            + end.get()
            + ", "
            + end.get()
            + dice.pick(")", ")", ", 2)", ", -1)");
    return withColumnNames(new Relation(call, Relation.numbered(List.of(Kind.INTEGER))));
  }

  private Relation withColumnNames(Relation rows) {
    Relation named = rows.as(name("x"));
    return new Relation(named + "(" + Term.list(rows.columns) + ")", named.columns);
  }

  private String match(Relation left, Relation right) {
    Scalars both = new Scalars(dice, Lists.concat(left.columns, right.columns));
    Term column = over(left).column();
    switch (dice.below(10)) {
      case 0:
        return column
            + dice.pick(both.comparison(), " IS NOT DISTINCT FROM ")
            + partner(column, right);
      case 1:
        return equality(left, right) + " AND " + equality(left, right);
      case 2:
      case 3:
        return equality(left, right) + dice.pick(" AND ", " AND ", " OR ") + both.condition();
      case 4:
        Term from = named("a", right, column.kind);
        Term until = named("b", right, column.kind);
        return named("k", left, Kind.INTEGER)
            + " = "
            + named("k", right, Kind.INTEGER)
            + " AND "
            + column
            + " >= "
            + from
            + " AND ("
            + column
            + dice.pick(" < ", " < ", " <= ")
            + until
            + " OR "
            + until
            + " IS NULL)";
      default:
        return equality(left, right);
    }
  }

  /** Often between the columns that the sources' keys and references are about. */
  private String equality(Relation left, Relation right) {
    if (dice.oneIn(3)) {
      Term column = over(left).column();
      return column + " = " + partner(column, right);
    }
    return named(dice.pick("k", "k", "id"), left, Kind.INTEGER)
        + " = "
        + named(dice.pick("id", "id", "k", "c0"), right, Kind.INTEGER);
  }

  private Term partner(Term column, Relation other) {
    return over(other).value(column.kind);
  }

  private Term named(String name, Relation from, Kind kind) {
    List<Term> found =
        Lists.filter(Term.ofKind(from.columns, kind), each -> each.sql.endsWith("." + name));
    return found.isEmpty() ? over(from).column(kind) : dice.pick(found);
  }
}
