package dev.surety.core.hazard;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** How closely each column of a plan is looked at on the way to its output. */
final class Uses {
  /** From the loosest to the closest. */
  enum Use {
    /** It reaches only the output, through arithmetic at most, so rounding may differ. */
    ROUGH,
    /** Its value decides something, but equal values are interchangeable. */
    VALUE,
    /** Even equal values may be told apart, as -0.0 and 0.0 are by a cast to text. */
    IDENTITY
  }

  private static final Set<String> CONTINUOUS =
      Set.of("+", "-", "*", "/", "abs", "sqrt", "coalesce", "greatest", "least");
  private static final Set<String> BLIND_TO_SIGN_OF_ZERO =
      Set.of(
          "round",
          "floor",
          "ceil",
          "ceiling",
          "trunc",
          "sign",
          "isnan",
          "isinf",
          "isfinite",
          "ln",
          "log",
          "log10",
          "log2",
          "exp",
          "nullif");
  private static final Set<String> TESTS = Set.of("is_null", "is_not_distinct_from", "in");

  private final Map<Column, Use> uses = new HashMap<>();
  private final Set<Column> seenUnsorted = new HashSet<>();
  private final List<Expr> volatileCalls = new ArrayList<>();

  /** The closest use of a column so far, or null if nothing reads it. */
  @Nullable
  Use of(Column column) {
    return uses.get(column);
  }

  /**
   * Whether a list is read only by {@code list_sort}, as DuckDB parses {@code list(x ORDER BY x)}.
   */
  boolean isSortedFirst(Column list) {
    return !seenUnsorted.contains(list);
  }

  List<Column> among(List<Column> columns) {
    return Lists.filter(columns, uses::containsKey);
  }

  /** The calls, among those that matter, that may differ from run to run. */
  List<Expr> volatileCalls() {
    return volatileCalls;
  }

  /** Columns of an input are used as those in the same positions of the node above. */
  void passDown(List<Column> above, List<Column> below) {
    for (int i = 0; i < above.size(); i++) {
      Use use = uses.get(above.get(i));
      if (use != null) {
        mark(below.get(i), use);
      }
    }
  }

  void markAll(List<? extends Expr> exprs, Use use) {
    exprs.forEach(expr -> mark(expr, use));
  }

  void mark(Expr expr, Use use) {
    if (expr instanceof Column) {
      uses.merge((Column) expr, use, Uses::closer);
      seenUnsorted.add((Column) expr);
    } else if (Exprs.isCall(expr, "list_sort") && expr.operands().get(0) instanceof Column) {
      uses.merge((Column) expr.operands().get(0), Use.IDENTITY, Uses::closer);
      markAll(expr.operands().subList(1, expr.operands().size()), Use.VALUE);
    } else if (expr instanceof Case) {
      markAll(((Case) expr).conditions(), Use.VALUE);
      markAll(Lists.concat(((Case) expr).results(), List.of(((Case) expr).otherwise())), use);
    } else if (expr instanceof Subquery) {
      Subquery subquery = (Subquery) expr;
      markAll(subquery.operands(), Use.VALUE);
      if (subquery.kind() != Subquery.Kind.EXISTS) {
        markAll(
            subquery.plan().columns(), subquery.kind() == Subquery.Kind.SCALAR ? use : Use.VALUE);
      }
    } else {
      if (Catalogue.determinism(expr) == Determinism.VOLATILE) {
        volatileCalls.add(expr);
      }
      expr.operands().forEach(operand -> mark(operand, ofOperand(expr, operand.type(), use)));
    }
  }

  private static Use ofOperand(Expr expr, Type operand, Use ofResult) {
    String name = expr instanceof Call ? ((Call) expr).name() : "";
    if (operand.equalMeansIdentical() || Exprs.COMPARISONS.contains(name) || TESTS.contains(name)) {
      return Use.VALUE;
    }
    if (operand.isFloating()
        && expr.type().isFloating()
        && (expr instanceof Cast || CONTINUOUS.contains(name))) {
      return ofResult;
    }
    boolean blind =
        operand.isFloating()
            && (BLIND_TO_SIGN_OF_ZERO.contains(name)
                || (expr instanceof Cast && expr.type().hasRange()));
    return blind
        ? closer(Use.VALUE, expr.type().isFloating() ? ofResult : Use.VALUE)
        : Use.IDENTITY;
  }

  static Use closer(Use one, Use other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
