package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.facts.RelationFacts;
import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Writes candidate preconditions as text and reads them back, so that what is proved is what is
 * printed.
 */
final class Drafts {
  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", "<=", ">", ">", "<=", ">=", "<");
  private static final int MAX_LENGTH = 400;
  private static final int MAX_GUESSED_COLUMNS = 4;

  private final Prover prover;
  private final ClauseReader reader;

  Drafts(Prover prover, ClauseReader reader) {
    this.prover = prover;
    this.reader = reader;
  }

  /** The clause, or no precondition if the text is none. */
  Preconditions read(Table table, String text) {
    try {
      Clause clause = text.length() > MAX_LENGTH ? null : reader.read(text, table);
      return clause == null || clause instanceof Unsupported
          ? Preconditions.NONE
          : Preconditions.of(table, clause);
    } catch (PlanException unreadable) {
      return Preconditions.NONE;
    }
  }

  /**
   * A clause about those rows of the table that pass the filters. Filters that could raise are left
   * out.
   */
  Preconditions read(Table table, String body, List<Expr> filters) {
    RelationFacts rows = prover.facts().ofTable(table);
    List<Expr> kept = new ArrayList<>();
    for (Expr filter : filters) {
      if (!mayRaise(filter) && !kept.contains(filter) && !rows.values(filter).isAlwaysTrue()) {
        kept.add(filter);
        rows = rows.where(filter);
      }
    }
    return read(table, kept.isEmpty() ? body : body + " where " + Exprs.and(kept));
  }

  /**
   * That a condition is TRUE on the rows that pass the filters and have none of its columns NULL.
   */
  Preconditions unlessNull(Table table, Expr condition, List<Expr> filters) {
    return read(
        table,
        condition.toString(),
        Lists.concat(filters, Lists.map(Plans.columnsOf(condition), Exprs::isNotNull)));
  }

  /**
   * The usual preconditions on a few columns, from the weakest: not zero, not negative, positive,
   * not NULL.
   */
  List<Supplier<Preconditions>> guesses(List<Lineage.Leaf> leaves) {
    if (leaves.size() > MAX_GUESSED_COLUMNS) {
      return List.of();
    }
    List<Lineage.Leaf> numbers = Lists.filter(leaves, leaf -> leaf.column().type().isNumeric());
    List<Supplier<Preconditions>> guesses = new ArrayList<>();
    for (String sign : List.of(" <> 0", " >= 0", " > 0")) {
      guesses.add(
          () ->
              all(
                  Lists.map(
                      numbers,
                      leaf ->
                          read(
                              leaf.table(),
                              leaf.column() + sign,
                              List.of(Exprs.isNotNull(leaf.column()))))));
    }
    guesses.add(
        () ->
            all(Lists.map(leaves, leaf -> read(leaf.table(), "not_null(" + leaf.column() + ")"))));
    return guesses;
  }

  /** Whether each of their tables can still have a row. */
  boolean areSatisfiable(Preconditions candidate) {
    Prover under = prover.assuming(candidate);
    return candidate.tables().stream().noneMatch(under::isUnsatisfiable);
  }

  static Preconditions all(List<Preconditions> parts) {
    Map<Table, List<Clause>> all = new LinkedHashMap<>();
    parts.forEach(
        part ->
            part.asMap()
                .forEach(
                    (table, clauses) ->
                        all.computeIfAbsent(table, key -> new ArrayList<>()).addAll(clauses)));
    return Preconditions.of(all);
  }

  /** Drops every clause that is not needed for the rest to be enough, last first. */
  static Preconditions minimal(Preconditions enough, Predicate<Preconditions> suffices) {
    Preconditions kept = enough;
    List<Clause> clauses = new ArrayList<>(enough.clauses());
    Collections.reverse(clauses);
    for (Clause clause : clauses) {
      Preconditions fewer = kept.filter((table, other) -> other != clause);
      if (!fewer.isEmpty() && suffices.test(fewer)) {
        kept = fewer;
      }
    }
    return kept;
  }

  /** The negation, as a person would write it. */
  static Expr opposite(Expr condition) {
    if (Exprs.isCall(condition, "or")) {
      return Exprs.and(Lists.map(condition.operands(), Drafts::opposite));
    }
    if (Exprs.isCall(condition, "and")) {
      return Exprs.or(Lists.map(condition.operands(), Drafts::opposite));
    }
    String flipped = condition instanceof Call ? OPPOSITES.get(((Call) condition).name()) : null;
    return flipped != null
        ? Call.of(flipped, Type.BOOLEAN, condition.operands())
        : Exprs.not(condition);
  }

  private static boolean mayRaise(Expr expr) {
    return Catalogue.canRaise(expr) || expr.operands().stream().anyMatch(Drafts::mayRaise);
  }
}
