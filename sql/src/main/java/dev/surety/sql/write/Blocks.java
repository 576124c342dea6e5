package dev.surety.sql.write;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Subquery;
import dev.surety.sql.write.Select.Phase;
import dev.surety.sql.write.Term.Reach;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;

/** Starts SELECTs, and decides when a clause needs a new one around what is written so far. */
final class Blocks {
  /** The name of a column that the writer adds for its own use. */
  static final String ADDED_COLUMN = "key";

  private final Namer aliases;
  private final Set<Column> unread;

  /** Every item of FROM gets its own alias, so that no inner name hides an outer one. */
  Blocks(Namer aliases, Set<Column> unread) {
    this.aliases = aliases;
    this.unread = unread;
  }

  boolean isRead(Column column) {
    return !unread.contains(column);
  }

  /** A SELECT from a table or query whose columns already have the quoted {@code names}. */
  Select read(
      String item, String wish, List<Column> columns, List<String> names, @Nullable Select outer) {
    String alias = aliases.next(wish);
    String from = item.equals(alias) ? item : item + " AS " + alias;
    return new Select(outer).from(from, alias, columns, names);
  }

  /** A SELECT from an item whose columns are named here, by position. */
  Select rename(String item, String wish, List<Column> columns, @Nullable Select outer) {
    String alias = aliases.next(wish);
    List<String> names = Namer.of(columns);
    String list = names.isEmpty() ? "" : Layout.list(names);
    return new Select(outer).from(item + " AS " + alias + list, alias, columns, names);
  }

  /** A new SELECT that has from this one those of {@code columns} that are ever read. */
  Select wrap(Select select, List<Column> columns) {
    return wrap("", select, columns);
  }

  Select wrap(String keyword, Select select, List<Column> columns) {
    List<Column> distinct = Lists.filter(new LinkedHashSet<>(columns), this::isRead);
    List<String> names = Namer.of(distinct);
    String item = keyword + Layout.nest(select.text(distinct, names));
    return read(item, "q", distinct, names, select.outer());
  }

  /** As {@link #wrap}, but ordered as {@code select} is. */
  Select wrapInOrder(Select select, List<Column> columns) {
    List<SortKey> order = select.order();
    List<Column> keys = Lists.map(order, key -> new Column(ADDED_COLUMN, key.value().type()));
    for (int i = 0; i < keys.size(); i++) {
      select.bind(keys.get(i), select.orderTerms().get(i));
    }
    Select wrapped = wrap(select, Lists.concat(columns, keys));
    if (!order.isEmpty()) {
      wrapped.orderBy(order, Lists.map(keys, wrapped::term));
    }
    return wrapped;
  }

  /**
   * {@code select}, or else a new one around it, in which {@code exprs} can be written in a clause
   * that may follow {@code latest}.
   */
  Select open(Select select, List<Column> columns, Phase latest, List<Expr> exprs) {
    return select.isPast(latest) || !canWrite(select, exprs, Reach.OPERAND)
        ? wrap(select, columns)
        : select;
  }

  /** {@code select} with nothing but a FROM clause and its plain columns, as a join needs. */
  Select plain(Select select, List<Column> columns) {
    boolean plain =
        select.hasFrom() && !select.isPast(Phase.FROM) && reaches(select, columns, Reach.COLUMN);
    return plain ? select : wrap(select, columns);
  }

  /** A SELECT list is evaluated before its LIMIT, so only a choice of columns can follow one. */
  static boolean canProject(Select select, List<Expr> values) {
    List<Expr> computed = Lists.filter(values, value -> !(value instanceof Column));
    if (select.isPast(computed.isEmpty() ? Phase.LIMIT : Phase.ORDER)) {
      return false;
    }
    Set<Expr> seen = new HashSet<>();
    for (Expr value : values) {
      if (value instanceof Column
          && !seen.add(value)
          && select.term((Column) value).reach() == Reach.ONCE) {
        return false;
      }
    }
    return canWrite(select, computed, Reach.WINDOWED);
  }

  static boolean canOrder(Select select, List<Expr> keys) {
    for (Expr key : keys) {
      boolean writable =
          key instanceof Column
              ? reaches(select, List.of((Column) key), Reach.WHOLE)
              : canWrite(select, List.of(key), Reach.WINDOWED);
      if (!writable) {
        return false;
      }
    }
    return true;
  }

  /** Whether no two of the columns have the same text, by which SQL finds a key again. */
  static boolean tellsApart(Select select, List<Column> columns) {
    List<Column> own = Lists.filter(columns, select::owns);
    return Set.copyOf(Lists.map(own, column -> select.term(column).text())).size() == own.size();
  }

  /** Whether each column that the expressions read can be put in its place. */
  private static boolean canWrite(Select select, List<Expr> exprs, Reach needed) {
    for (Expr expr : exprs) {
      if (!reaches(select, Plans.columnsOf(expr), needed)) {
        return false;
      }
      for (Subquery subquery : Plans.subqueries(expr)) {
        Set<Column> outer = Plans.outerColumns(subquery.plan());
        if (!outer.isEmpty() && (select.isGrouped() || !reaches(select, outer, Reach.COLUMN))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether each of the columns that are the SELECT's own reaches at least that far. */
  static boolean reaches(Select select, Collection<Column> columns, Reach needed) {
    for (Column column : columns) {
      if (select.owns(column) && select.term(column).reach().compareTo(needed) > 0) {
        return false;
      }
    }
    return true;
  }
}
