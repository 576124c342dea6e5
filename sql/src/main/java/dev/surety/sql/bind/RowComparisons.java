package dev.surety.sql.bind;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import java.util.List;
import java.util.Set;

/**
 * Spells out the equality of rows, as {@code (a, b) = (1, 2)}, field by field. Inside a row, DuckDB
 * takes a NULL as equal to a NULL and unequal to all else.
 */
final class RowComparisons {
  private static final Set<String> EQUALITIES = Set.of("=", "<>", "is_not_distinct_from", "in");

  private RowComparisons() {}

  /** The test itself, unless it is an equality of rows that are written out. */
  static Expr expand(Expr test) {
    String name = test instanceof Call ? ((Call) test).name() : "";
    List<Expr> rows = test.operands();
    if (!EQUALITIES.contains(name) || !rows.stream().allMatch(row -> Exprs.isCall(row, "row"))) {
      return test;
    }
    List<Expr> fields = rows.get(0).operands();
    if (rows.size() > 2 && !fields.stream().allMatch(RowComparisons::isCheapToCopy)) {
      return test;
    }
    int position = test.position();
    Expr any =
        Exprs.or(
            Lists.<Expr, Expr>map(
                rows.subList(1, rows.size()),
                row ->
                    Exprs.and(
                        Lists.<Expr, Expr, Expr>zip(
                            fields,
                            row.operands(),
                            (left, right) ->
                                Typer.test(
                                    "is_not_distinct_from", List.of(left, right), position)))));
    return name.equals("<>") ? ExprBinder.not(any, position) : any;
  }

  private static boolean isCheapToCopy(Expr field) {
    Expr value = field instanceof Cast ? ((Cast) field).operand() : field;
    return value instanceof Column || value instanceof Literal;
  }
}
