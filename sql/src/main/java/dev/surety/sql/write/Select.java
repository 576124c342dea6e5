package dev.surety.sql.write;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** One SELECT under construction: its clauses so far, and the SQL of each column in it. */
final class Select {
  /** The clauses, in the order in which SQL evaluates them. */
  enum Phase {
    FROM,
    WHERE,
    GROUP,
    WINDOW,
    ORDER,
    LIMIT,
    /** Nothing can be added, not even to the list of columns. */
    CLOSED
  }

  @Nullable private final Select outer;
  private final Map<Column, Term> terms = new HashMap<>();
  private final List<Term> where = new ArrayList<>();
  private final List<Term> having = new ArrayList<>();
  private final List<List<Expr>> partitions = new ArrayList<>();
  private Phase phase = Phase.FROM;
  private String from = "";
  private boolean joined;
  @Nullable private List<String> groups;
  private List<SortKey> order = List.of();
  private List<Term> orderTerms = List.of();
  private String tail = "";

  /** A SELECT of one row, which can read the columns of {@code outer}. */
  Select(@Nullable Select outer) {
    this.outer = outer;
  }

  @Nullable
  Select outer() {
    return outer;
  }

  boolean isPast(Phase other) {
    return phase.compareTo(other) > 0;
  }

  void reach(Phase next) {
    if (!isPast(next)) {
      phase = next;
    }
  }

  void bind(Column column, Term term) {
    terms.put(column, term);
  }

  /** Whether the column is this SELECT's, and not one of a query around it. */
  boolean owns(Column column) {
    return terms.containsKey(column);
  }

  Term term(Column column) {
    Term term = terms.get(column);
    if (term != null) {
      return term;
    }
    if (outer == null) {
      throw new IllegalArgumentException("No input of the plan supplies the column " + column);
    }
    return outer.term(column).with(Term.Reach.WHOLE, false);
  }

  /** Reads an item of FROM, whose columns have the given quoted names. */
  Select from(String item, String alias, List<Column> columns, List<String> names) {
    from = item;
    for (int i = 0; i < columns.size(); i++) {
      bind(columns.get(i), Term.column(alias + "." + names.get(i)));
    }
    return this;
  }

  boolean hasFrom() {
    return !from.isEmpty();
  }

  /** Adds the tables and columns of a SELECT that has only a FROM clause. */
  void join(String keyword, Select right) {
    String item = right.joined ? Layout.nest(right.from) : right.from;
    from += Layout.BREAK + keyword + " " + item;
    terms.putAll(right.terms);
    joined = true;
  }

  /** Gives the last join its condition. */
  void on(String condition) {
    from += " ON " + Layout.indent(condition);
  }

  /** Adds a condition to WHERE, or to HAVING once the rows are grouped. */
  void filter(Term condition) {
    (groups == null ? where : having).add(condition);
    reach(Phase.WHERE);
  }

  /** Groups by the given items; with none, all rows are one group. */
  void groupBy(List<String> items) {
    groups = items;
    reach(Phase.GROUP);
  }

  boolean isGrouped() {
    return groups != null;
  }

  void addWindow(List<Expr> partition) {
    partitions.add(partition);
    reach(Phase.WINDOW);
  }

  /** Whether one of its windows is partitioned by as many keys, but by others. */
  boolean hasRivalOf(List<Expr> partition) {
    Set<Expr> keys = Set.copyOf(partition);
    return partitions.stream()
        .anyMatch(other -> other.size() == partition.size() && !keys.equals(Set.copyOf(other)));
  }

  /** Orders by {@code keys}, whose SQL is {@code values}. */
  void orderBy(List<SortKey> keys, List<Term> values) {
    order = keys;
    orderTerms = values;
    reach(Phase.ORDER);
  }

  List<SortKey> order() {
    return order;
  }

  List<Term> orderTerms() {
    return orderTerms;
  }

  /** Ends the text with a clause such as LIMIT. */
  void end(String clause, Phase next) {
    tail += Layout.BREAK + clause;
    reach(next);
  }

  /** The query that gives the columns under the given quoted names. */
  String text(List<Column> columns, List<String> names) {
    List<Term> outputs = Lists.map(columns, this::term);
    List<String> items = Lists.zip(outputs, names, Select::item);
    List<String> lines = new ArrayList<>();
    lines.add(Layout.clause("SELECT", items.isEmpty() ? List.of("1") : items));
    if (hasFrom()) {
      lines.add("FROM " + from);
    }
    addConditions(lines, "WHERE ", where);
    if (groups != null && !groups.isEmpty()) {
      lines.add(Layout.clause("GROUP BY", groups));
    } else if (groups != null && outputs.stream().noneMatch(Term::isAggregated)) {
      lines.add("GROUP BY ()");
    }
    addConditions(lines, "HAVING ", having);
    if (!order.isEmpty()) {
      lines.add(Layout.clause("ORDER BY", orderItems(outputs)));
    }
    return String.join(Layout.BREAK, lines) + tail;
  }

  private static String item(Term term, String name) {
    boolean named = term.reach() == Term.Reach.COLUMN && term.text().endsWith("\"." + name);
    return named ? term.text() : term.text() + " AS " + name;
  }

  private static void addConditions(List<String> lines, String keyword, List<Term> conditions) {
    if (conditions.size() == 1) {
      lines.add(keyword + Layout.indent(conditions.get(0).text()));
    } else if (!conditions.isEmpty()) {
      List<String> parts = Lists.map(conditions, each -> each.within(Term.Level.AND));
      lines.add(keyword + Layout.indent(String.join(Layout.BREAK + "AND ", parts)));
    }
  }

  /** A computed key that is also a column of the result is named by its position there. */
  private List<String> orderItems(List<Term> outputs) {
    List<String> texts = Lists.map(outputs, Term::text);
    return Lists.zip(
        order,
        orderTerms,
        (key, term) -> {
          int position = term.reach() == Term.Reach.COLUMN ? -1 : texts.indexOf(term.text());
          String value = position < 0 ? term.text() : Integer.toString(position + 1);
          return value + ExprWriter.direction(key);
        });
  }
}
