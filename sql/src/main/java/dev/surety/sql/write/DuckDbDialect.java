package dev.surety.sql.write;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Type;
import java.util.Set;
import java.util.function.Predicate;

/** How DuckDB spells what differs between engines, and where it raises. */
final class DuckDbDialect {
  /** Ends a query that no filter is pushed into or pulled out of. */
  static final String FENCE = "OFFSET 0";

  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "//", "%");

  /** Functions whose bare names have a grammar of their own. */
  private static final Set<String> KEYWORDS =
      Set.of("extract", "overlay", "position", "time", "timestamp", "interval", "treat");

  private static final String NULL_TYPE = "\"NULL\"";
  private static final String COLLATED = "VARCHAR COLLATE ";

  private DuckDbDialect() {}

  /** Whether DuckDB itself can raise in this node, given where the reference can. */
  static boolean mayThrow(Expr node, Predicate<Expr> canRaise) {
    // Arithmetic on doubles gives NULL, an infinity or NaN instead.
    if (!(node instanceof Call || node instanceof Cast)
        || (node.type().isFloating() && isArithmetic(node))) {
      return false;
    }
    return Exprs.isCall(node, "error") || canRaise.test(node);
  }

  static boolean isArithmetic(Expr node) {
    return node instanceof Call && ARITHMETIC.contains(((Call) node).name());
  }

  /**
   * Whether the node fails in a correlated subquery as soon as it reads a CTE, which DuckDB takes
   * to be correlated too.
   */
  static boolean cannotDecorrelate(Rel node) {
    if (node instanceof Join) {
      Join.Kind kind = ((Join) node).kind();
      return kind != Join.Kind.INNER && kind != Join.Kind.LEFT;
    }
    return node instanceof Sample;
  }

  static String function(String name) {
    return KEYWORDS.contains(name) ? Names.quote(name) : Names.quoteIfNeeded(name);
  }

  static String series(boolean inclusive) {
    return inclusive ? "generate_series" : "range";
  }

  static Term cast(String keyword, String operand, Type type) {
    String name = type.sql();
    if (name.equals(NULL_TYPE)) {
      return Term.of(operand, Term.Level.UNKNOWN);
    }
    if (name.startsWith(COLLATED)) {
      String collation = name.substring(COLLATED.length());
      return Term.atom("(" + keyword + "(" + operand + " AS VARCHAR) COLLATE " + collation + ")");
    }
    return Term.atom(keyword + "(" + operand + " AS " + name + ")");
  }

  static Term typedNull(Type type) {
    return type.sql().equals(NULL_TYPE) ? Term.atom("NULL") : cast("CAST", "NULL", type);
  }
}
