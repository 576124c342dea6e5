package dev.surety.core.facts;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides whether facts show a clause to hold. */
final class Proofs implements Clause.Visitor<Boolean> {
  /** The rows that the clause speaks of, and its operands in their columns. */
  private final RelationFacts rows;

  private final List<Expr> operands;
  private final Facts facts;

  private Proofs(RelationFacts rows, List<Expr> operands, Facts facts) {
    this.rows = rows;
    this.operands = operands;
    this.facts = facts;
  }

  /** {@code names} gives the column of the rows for each column of the clause's subject. */
  static boolean proves(Clause clause, RelationFacts all, Map<Column, Column> names, Facts facts) {
    Expr where = Plans.substitute(clause.where(), names);
    List<Expr> operands = Lists.map(clause.operands(), each -> Plans.substitute(each, names));
    if (!isSafe(all, where)) {
      return false;
    }
    RelationFacts rows = all.where(where);
    return operands.stream().allMatch(operand -> isSafe(rows, operand))
        && clause.accept(new Proofs(rows, operands, facts));
  }

  private static boolean isSafe(RelationFacts rows, Expr expr) {
    return Cases.all(rows, selector -> true, each -> !each.canRaise(expr));
  }

  private boolean isAlwaysTrue(Expr condition) {
    return Exprs.conjuncts(condition).stream()
        .allMatch(
            part ->
                rows.row.holds(List.of(part))
                    || Cases.all(
                        rows.narrowed(Exprs.isNotTrue(part)),
                        selector -> true,
                        each -> each.row.impossible));
  }

  @Override
  public Boolean rowCondition(RowCondition clause) {
    return isAlwaysTrue(operands.get(0));
  }

  @Override
  public Boolean unique(Unique clause) {
    return rows.isKey(operands);
  }

  @Override
  public Boolean references(References clause) {
    RelationFacts target = facts.ofTable(clause.target());
    return clause.targetKey().stream().noneMatch(target::canRaise)
        && Matches.exist(rows, operands, target, clause.targetKey());
  }

  @Override
  public Boolean disjoint(Disjoint clause) {
    Expr low = operands.get(0);
    Expr point = Assumptions.sharedPoint(low, operands.get(1));
    return isAlwaysTrue(Exprs.isNotNull(low))
        && rows.isKey(Lists.concat(operands.subList(2, operands.size()), List.of(point)));
  }

  @Override
  public Boolean maxRows(MaxRows clause) {
    return rows.maxRows() <= clause.limit();
  }

  @Override
  public Boolean sameCount(SameCount clause) {
    Set<Table> ours = countedAlike(rows);
    return ours.contains(clause.other())
        || !Collections.disjoint(ours, countedAlike(facts.ofTable(clause.other())));
  }

  private static Set<Table> countedAlike(RelationFacts rows) {
    return new HashSet<>(
        Lists.map(Lists.filter(rows.covers, cover -> cover.isOneToOne(rows)), each -> each.table));
  }

  @Override
  public Boolean deterministic(Deterministic clause) {
    return false;
  }

  @Override
  public Boolean unsupported(Unsupported clause) {
    return false;
  }
}
