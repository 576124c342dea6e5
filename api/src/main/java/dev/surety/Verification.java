package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.dsl.Clause;
import dev.surety.internal.project.ClauseSpec;
import java.util.List;
import javax.annotation.Nullable;

/**
 * One query with its tables and clauses, to be verified without a pipeline.
 *
 * <pre>{@code
 * Report report =
 *     Surety.verify("SELECT id, total // qty AS unit FROM orders")
 *         .table("orders", "id BIGINT NOT NULL", "qty BIGINT", "total BIGINT")
 *         .requires("orders", "qty > 0", "total >= 0")
 *         .ensures("unit >= 0")
 *         .report();
 * }</pre>
 *
 * <p>It is immutable and safe to share between threads: each method gives a new one.
 */
public final class Verification {
  private final Transform query;
  private final List<Node> tables;

  Verification(Transform query, List<Node> tables) {
    this.query = query;
    this.tables = tables;
  }

  /**
   * With a table, whose columns are written as for {@link Schema#of}.
   *
   * @throws BadInputException if a column has a mistake, or the name is taken
   */
  public Verification table(String name, String... columns) {
    return table(name, Schema.of(columns));
  }

  /** With a table of this schema. */
  public Verification table(String name, Schema schema) {
    List<Node> more = Lists.concat(tables, List.of(Sources.table(name, schema)));
    return new Verification(query.from(Lists.map(more, Node::name)), more);
  }

  /**
   * With preconditions on a table. It, and any other that they name, must be declared already.
   *
   * @throws BadInputException if a clause has a mistake
   */
  public Verification requires(String table, String clause, String... more) {
    return requiring(table, InCode.clauses("requires of " + table, clause, more));
  }

  /** As {@link #requires(String, String, String...)}, with clauses in the DSL. */
  public Verification requires(String table, Clause clause, Clause... more) {
    return requiring(table, InCode.clauses(clause, more));
  }

  private Verification requiring(String name, List<ClauseSpec> clauses) {
    Table table =
        InCode.find(name, Lists.map(tables, Node::table), "unknown_table", "unknown table ");
    return new Verification(
        query,
        Lists.map(tables, node -> node.table() == table ? node.requiring(clauses, tables) : node));
  }

  /** With postconditions, which are to be proved of the query's result. */
  public Verification ensures(String clause, String... more) {
    return new Verification(query.ensures(clause, more), tables);
  }

  /** As {@link #ensures(String, String...)}, with clauses in the DSL. */
  public Verification ensures(Clause clause, Clause... more) {
    return new Verification(query.ensures(clause, more), tables);
  }

  /** With a value for {@code $name} in the query and its postconditions. */
  public Verification param(String name, @Nullable Object value) {
    return new Verification(query.param(name, value), tables);
  }

  /** As {@link Transform#semantics}. */
  public Verification semantics(Semantics semantics) {
    return new Verification(query.semantics(semantics), tables);
  }

  /** As {@link Transform#onUnproved}: it decides whether the report lets the query run. */
  public Verification onUnproved(OnUnproved answer) {
    return new Verification(query.onUnproved(answer), tables);
  }

  /** As {@link Transform#onInferred}. */
  public Verification onInferred(OnInferred answer, Fault... kinds) {
    return new Verification(query.onInferred(answer, kinds), tables);
  }

  /**
   * The verdicts, whether or not they are proofs. {@link Report#model()} gives them as data.
   *
   * @throws BadInputException if the query or a clause has a mistake
   */
  public Report report() {
    return query.verify(tables);
  }
}
