package dev.surety.core.advise;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** Finds what is probably a mistake in a plan, whatever its contract says. */
public final class Warnings {
  private Warnings() {}

  /**
   * The plan's warnings, in the order of their places in its text.
   *
   * @param provedUnique whether expressions are a key of a plan's rows; asked where facts cannot
   *     tell
   */
  public static List<Warning> of(Rel plan, Facts facts, BiPredicate<Rel, List<Expr>> provedUnique) {
    facts.of(plan);
    List<Warning> found = new ArrayList<>();
    for (Rel node : Plans.nodes(plan)) {
      found.addAll(FanOut.at(node, facts, provedUnique));
      found.addAll(NotInNullable.at(node, facts));
      found.addAll(OuterJoinUndone.at(node, facts));
      found.addAll(NeverTrue.at(node, facts));
    }
    // The binder may copy a subquery or an expression, and each copy has the original's place.
    Set<List<Object>> seen = new HashSet<>();
    found.removeIf(each -> !seen.add(List.of(each.position(), each.message())));
    found.sort(Comparator.comparingInt(Warning::position));
    return List.copyOf(found);
  }

  /** The place of an expression, or else of the first of its parts that has one. */
  static int position(Expr expr) {
    return expr.position() != Expr.NOWHERE
        ? expr.position()
        : expr.operands().stream()
            .map(Warnings::position)
            .filter(position -> position != Expr.NOWHERE)
            .findFirst()
            .orElse(Expr.NOWHERE);
  }
}
