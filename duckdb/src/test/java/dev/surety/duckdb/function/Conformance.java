package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Holds the catalogue's entries against DuckDB itself.
 *
 * <p>Each call and cast of an expression is tried alone, on samples of the types of its operands
 * that are not literals. Its transfer rule, refinement, faults and encoding must all admit what
 * DuckDB does. Set the property {@code surety.effort} above 1 to try more.
 */
public final class Conformance {
  static final int EFFORT = Integer.getInteger("surety.effort", 1);

  /** The nodes that have passed with default settings. Implicit casts recur in many expressions. */
  private static final Set<String> PASSED = new HashSet<>();

  private final Expr expr;
  private final Map<Type, List<Literal>> extra = new HashMap<>();
  private boolean exact;
  private boolean exhaustive;

  private Conformance(Expr expr) {
    this.expr = expr;
  }

  public static Conformance of(Expr expr) {
    return new Conformance(expr);
  }

  /** An expression over columns that are declared like {@code "a INTEGER, b DOUBLE"}. */
  public static Conformance of(String columns, String expression) {
    return of(Sql.tables("t(" + columns + ")").expression("t", expression));
  }

  /** Also demands that the outermost node's encoding admits no other result or fault. */
  public Conformance exact() {
    exact = true;
    return this;
  }

  /** Tries every pair of 8-bit operands of the outermost node. One alone always has every value. */
  public Conformance exhaustive() {
    exhaustive = true;
    return this;
  }

  /** Tries these values too, wherever an operand has their type. */
  public Conformance with(Literal... values) {
    for (Literal value : values) {
      extra.computeIfAbsent(value.type(), type -> new ArrayList<>()).add(value);
    }
    return this;
  }

  /** Throws an assertion error that names the operands on which an entry is wrong. */
  public void check() {
    check(expr, true);
  }

  private void check(Expr node, boolean outermost) {
    node.operands().forEach(operand -> check(operand, false));
    if (!(node instanceof Call || node instanceof Cast)) {
      return;
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : node.operands()) {
      operands.add(
          operand instanceof Literal ? operand : new Column("c" + operands.size(), operand.type()));
    }
    Expr alone = node.withOperands(operands);
    String name = alone + " of " + Lists.map(operands, Expr::type) + " as " + alone.type();
    if (!outermost && (PASSED.contains(name) || !operands.stream().allMatch(Samples::exist))) {
      return;
    }
    assertThat(Catalogue.isUnknown(alone)).as("%s has no entry", name).isFalse();
    Random random = new Random(name.hashCode() + EFFORT);
    List<Trial> trials =
        Trials.run(
            alone,
            operands,
            new Samples(random, extra).tuples(operands, alone.type(), outermost && exhaustive));
    RandomSets sets = new RandomSets(random, trials);
    new SetChecks(name, alone, trials, sets).run();
    new EncodingChecks(name, alone, sets).run(outermost && exact);
    PASSED.add(name);
  }
}
