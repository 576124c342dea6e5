package dev.surety.sql.write;

import dev.surety.core.plan.Rel;
import java.util.Objects;
import javax.annotation.Nullable;

/** Where the rows of a scanned table come from. */
public final class Input {
  @Nullable private final String relation;
  @Nullable private final Rel plan;

  private Input(@Nullable String relation, @Nullable Rel plan) {
    this.relation = relation;
    this.plan = plan;
  }

  /**
   * SQL that may follow FROM, without an alias: a quoted name, a table function, or a query in
   * parentheses. It must have the table's columns, by name and type; others are ignored.
   */
  public static Input relation(String sql) {
    return new Input(sql, null);
  }

  /** The plan of an upstream model, whose columns are the table's by position. */
  public static Input model(Rel plan) {
    return new Input(null, plan);
  }

  boolean isModel() {
    return plan != null;
  }

  String relation() {
    return Objects.requireNonNull(relation);
  }

  Rel plan() {
    return Objects.requireNonNull(plan);
  }
}
