package dev.surety.dsl;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.List;

/** The clauses that speak of more than one row, or of several columns. Import them statically. */
public final class Clauses {
  private Clauses() {}

  /** No listed column is NULL. */
  public static Clause notNull(String column, String... more) {
    return form("not_null", Arguments.columns(column, more));
  }

  /** No two rows agree on all listed columns. NULLs count as equal. */
  public static Clause unique(String column, String... more) {
    return form("unique", Arguments.columns(column, more));
  }

  /** No two rows agree on all listed values. NULLs count as equal. */
  public static Clause unique(Expression value, Expression... more) {
    return form("unique", Arguments.all(value, more));
  }

  /** Each value of {@code column} that is not NULL is in the column {@code target} of a table. */
  public static Clause references(String column, String table, String target) {
    return references(List.of(column), table, List.of(target));
  }

  /** Each row with no NULL in {@code columns} has a match in the {@code targets} of a table. */
  public static Clause references(List<String> columns, String table, List<String> targets) {
    List<Expression> key = Lists.map(columns, Functions::col);
    String own = key.size() == 1 ? list(key) : "(" + list(key) + ")";
    String other = tableName(table) + "(" + list(Lists.map(targets, Functions::col)) + ")";
    return new Form(own + " references " + other, key);
  }

  /**
   * Among rows that agree on {@code by}, no two ranges share a point. A range holds {@code low} and
   * not {@code high}, and has no end if {@code high} is NULL.
   */
  public static Clause disjoint(String low, String high, String... by) {
    List<Expression> ends = Arguments.columns(low, high);
    List<Expression> key = Lists.map(List.of(by), Functions::col);
    String text = "disjoint(" + list(ends) + ")" + (key.isEmpty() ? "" : " by (" + list(key) + ")");
    return new Form(text, Lists.concat(ends, key));
  }

  /** There are at most {@code count} rows. */
  public static Clause maxRows(long count) {
    return new Form("max_rows(" + Arguments.count(count) + ")", List.of());
  }

  /** There are exactly as many rows as in the input of this name. */
  public static Clause sameCount(String input) {
    return new Form("same_count(" + tableName(input) + ")", List.of());
  }

  /** The result does not depend on the order of input rows, or on how ties break. */
  public static Clause deterministic() {
    return new Form("deterministic", List.of());
  }

  private static Clause form(String name, List<Expression> values) {
    return new Form(name + "(" + list(values) + ")", values);
  }

  private static String list(List<Expression> values) {
    return String.join(", ", Lists.map(values, Expression::toString));
  }

  private static String tableName(String name) {
    return Names.quoteIfNeeded(Arguments.name(name));
  }

  private static final class Form extends Clause {
    private final Site site = Site.here();
    private final String text;
    private final List<Expression> values;

    Form(String text, List<Expression> values) {
      this.text = text;
      this.values = values;
    }

    @Override
    Site site() {
      return site;
    }

    @Override
    List<Expression> values() {
      return values;
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
