package dev.surety.core.refute;

import dev.surety.core.contract.RowCondition;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * One conjunct of a precondition on each row. If it is too much for {@link QuickCheck}, it goes by
 * what the engine said of a sample of rows.
 */
final class RowRule implements Constraint {
  private final Table table;
  private final RowCondition clause;
  private final List<Column> columns;
  private final List<Integer> places;
  @Nullable private final QuickCheck.Reader test;
  private final Map<List<Literal>, Boolean> sampled = new HashMap<>();
  private final List<List<Literal>> good = new ArrayList<>();

  RowRule(Table table, Expr where, Expr conjunct, QuickCheck check) {
    Expr condition =
        where.equals(Literal.TRUE) ? conjunct : Exprs.or(Exprs.isNotTrue(where), conjunct);
    this.table = table;
    this.clause = new RowCondition("", where, conjunct);
    this.columns = List.copyOf(Plans.columnsOf(condition));
    this.places = Lists.map(columns, check::place);
    this.test = check.compile(condition);
  }

  @Override
  public Table table() {
    return table;
  }

  RowCondition clause() {
    return clause;
  }

  List<Column> columns() {
    return columns;
  }

  /** Whether it can be decided for every row without the engine. */
  boolean isExact() {
    return test != null;
  }

  /** Takes note of the engine's verdict on some values of its {@link #columns}. */
  void learn(List<Literal> cells, boolean holds) {
    if (sampled.put(cells, holds) == null && holds) {
      good.add(cells);
    }
  }

  boolean isBrokenBy(List<Literal> row) {
    return test != null ? !test.isTrue(row) : !sampled.getOrDefault(cells(row), true);
  }

  /** Whether the row is none of the sample, most of which broke the rule. */
  boolean isInDoubt(List<Literal> row) {
    return !good.isEmpty()
        && 5 * good.size() < 3 * sampled.size()
        && !sampled.containsKey(cells(row));
  }

  @Override
  public List<Integer> offenders(Draft draft) {
    return Constraint.where(draft.rows(table), this::isBrokenBy);
  }

  @Override
  public List<Integer> suspects(Draft draft) {
    return Constraint.where(draft.rows(table), row -> isBrokenBy(row) || isInDoubt(row));
  }

  @Override
  public void mend(Draft draft, int row, Palette palette) {
    if (good.isEmpty()) {
      vary(draft, row, columns, palette, () -> !isBrokenBy(draft.rows(table).get(row)));
      return;
    }
    List<Literal> cells = Assortment.oneOf(good, palette.random());
    for (int i = 0; i < cells.size(); i++) {
      draft.set(palette.fields().of(columns.get(i)), row, cells.get(i));
    }
  }

  private List<Literal> cells(List<Literal> row) {
    return Lists.map(places, row::get);
  }
}
