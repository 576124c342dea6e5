package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The SQL of a table, a query or a FROM clause, and its columns. */
final class Relation {
  final String sql;
  final List<Term> columns;

  Relation(String sql, List<Term> columns) {
    this.sql = sql;
    this.columns = List.copyOf(columns);
  }

  static Relation of(Table table) {
    return new Relation(table.name(), Term.of(table.columns()));
  }

  /** A query whose columns are named c0, c1 and so on. */
  static Relation select(String head, List<Term> items, String rest) {
    List<Term> names = numbered(Lists.map(items, item -> item.kind));
    return new Relation(
        head
            + " "
            + String.join(", ", Lists.zip(items, names, (item, name) -> item + " AS " + name))
            + rest,
        names);
  }

  static List<Term> numbered(List<Kind> kinds) {
    return IntStream.range(0, kinds.size())
        .mapToObj(i -> new Term("c" + i, kinds.get(i)))
        .collect(Collectors.toList());
  }

  Relation bracketed() {
    return new Relation("(" + sql + ")", columns);
  }

  Relation as(String alias) {
    return new Relation(
        sql + " " + alias,
        Lists.map(columns, column -> new Term(alias + "." + column, column.kind)));
  }

  @Override
  public String toString() {
    return sql;
  }
}
