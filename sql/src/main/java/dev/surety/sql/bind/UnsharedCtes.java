package dev.surety.sql.bind;

import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import java.util.List;

/**
 * In a plan all readers of a CTE see the same rows, but under NOT MATERIALIZED each draws its own
 * random values. DuckDB's syntax tree leaves those words out, so they are looked for in the text.
 */
final class UnsharedCtes {
  private UnsharedCtes() {}

  static void requireStable(Rel plan, String sql) {
    List<Rel> nodes = Plans.nodes(plan);
    if (nodes.stream().noneMatch(CteScan.class::isInstance)
        || nodes.stream().noneMatch(UnsharedCtes::draws)) {
      return;
    }
    List<Token> tokens = Lexer.tokens(sql);
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i - 1).is("not") && tokens.get(i).is("materialized")) {
        throw PlanException.unsupported(
            "NOT MATERIALIZED in a query with random values", tokens.get(i - 1).start());
      }
    }
  }

  private static boolean draws(Rel node) {
    return node instanceof Sample || node.expressions().stream().anyMatch(Builtins::isVolatile);
  }
}
