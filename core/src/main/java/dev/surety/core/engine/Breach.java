package dev.surety.core.engine;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Rows;
import java.util.List;

/** A clause or declared type that real rows break. */
public final class Breach {
  /** The most rows that a breach shows. */
  public static final int SHOWN = 5;

  private final Table table;
  private final String clause;
  private final Role role;
  private final long count;
  private final Rows sample;
  private final List<String> details;

  /** Why the statement was checked. */
  public enum Role {
    /** A column's declared type. */
    TYPE,
    /** A stated precondition. */
    REQUIRES,
    /** An inferred precondition that the policy assumes. */
    NEEDS,
    /** An unproved postcondition, under {@code on_unproved: check}. */
    ENSURES
  }

  public Breach(
      Table table, String clause, Role role, long count, Rows sample, List<String> details) {
    this.table = table;
    this.clause = clause;
    this.role = role;
    this.count = count;
    this.sample = sample;
    this.details = List.copyOf(details);
  }

  /** The source or model whose rows break it. */
  public Table table() {
    return table;
  }

  /** The clause as written, or a column's name and type. */
  public String clause() {
    return clause;
  }

  public Role role() {
    return role;
  }

  /** How many rows break it. For a clause on the number of rows, how far off that number is. */
  public long count() {
    return count;
  }

  /** A few of those rows. Of a large source, only the columns that the run reads. */
  public Rows sample() {
    return sample;
  }

  /** Lines that give file, place, value, cause and remedy, where those are known. */
  public List<String> details() {
    return details;
  }

  /** One line, such as "orders: 2 rows break qty > 0". */
  public String summary() {
    return table + ": " + count + (count == 1 ? " row breaks " : " rows break ") + clause;
  }

  /** The summary and the details. */
  @Override
  public String toString() {
    return String.join("\n  ", Lists.concat(List.of(summary()), details));
  }
}
