package dev.surety.core.prove;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.facts.Facts;
import dev.surety.core.hazard.CallHazard;
import dev.surety.core.hazard.Hazard;
import dev.surety.core.hazard.Tie;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** Changes to the SQL that would do in place of a precondition. */
final class Rewrites {
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "//", "%", "abs");
  private static final Map<String, String> DOMAINS =
      Map.of("sqrt", " >= 0", "ln", " > 0", "log", " > 0", "log2", " > 0", "log10", " > 0");

  private static final int MAX_TIE_BREAKERS = 3;

  private Rewrites() {}

  /**
   * An expression that cannot raise in this way and agrees with the original wherever that did not.
   */
  @Nullable
  static String replacement(Hazard hazard) {
    if (hazard.culprit() instanceof Cast) {
      return "TRY_" + hazard.text();
    }
    if (!(hazard.culprit() instanceof Call)) {
      return null;
    }
    Call call = (Call) ((CallHazard) hazard).spelled();
    List<Expr> operands = new ArrayList<>(call.operands());
    if (hazard.kind() == FaultKind.DIVISION_BY_ZERO) {
      Expr divisor = operands.get(1);
      operands.set(1, Call.of("NULLIF", divisor.type(), divisor, Literal.of(Type.INTEGER, 0)));
      return call.withOperands(operands).toString();
    }
    Type wider = wider(call.type());
    if (hazard.kind() == FaultKind.OVERFLOW && wider != null && ARITHMETIC.contains(call.name())) {
      Expr first = operands.get(0);
      operands.set(
          0,
          new Cast(
              first,
              first.type().is(Type.Kind.DECIMAL) ? Type.decimal(38, first.type().scale()) : wider,
              false,
              false,
              Expr.NOWHERE));
      return call.withOperands(operands).toString();
    }
    String domain = operands.size() == 1 ? DOMAINS.get(call.name()) : null;
    return domain == null
        ? null
        : "CASE WHEN " + operands.get(0) + domain + " THEN " + call + " END";
  }

  @Nullable
  private static Type wider(Type type) {
    if (type.is(Type.Kind.DECIMAL)) {
      return type.precision() <= 18 ? Type.decimal(38, type.scale()) : null;
    }
    if (!type.is(Type.Kind.INTEGER) || type.max().compareTo(Type.BIGINT.max()) > 0) {
      return null;
    }
    return type.max().compareTo(Type.INTEGER.max()) <= 0 ? Type.BIGINT : Type.HUGEINT;
  }

  @Nullable
  static String advice(Hazard hazard) {
    if (hazard.kind() == FaultKind.TOO_MANY_ROWS) {
      return "aggregate in the subquery, or give it an ORDER BY and LIMIT 1";
    }
    String replacement = replacement(hazard);
    if (replacement == null) {
      return null;
    }
    return "write "
        + replacement
        + (hazard.kind() == FaultKind.OVERFLOW
            ? " to compute in a wider type"
            : " to get NULL instead");
  }

  /** What to add to an ORDER BY so that no rows tie; null if ties are not the cause. */
  @Nullable
  static String tieBreaker(Tie tie, Facts facts) {
    Rel rows = tie.rows();
    if (rows == null) {
      return null;
    }
    while (rows instanceof Project && facts.of(rows).keys().isEmpty()) {
      rows = ((Project) rows).input();
    }
    return facts.of(rows).keys().stream()
        .map(key -> Lists.filter(key, column -> !tie.keys().contains(column)))
        .filter(missing -> !missing.isEmpty() && missing.size() <= MAX_TIE_BREAKERS)
        .min(Comparator.comparingInt(List::size))
        .map(missing -> "order by " + ExprText.list(missing) + " as well, to break ties")
        .orElse("order by columns that are unique together, to break ties");
  }
}
