package dev.surety.core.facts;

import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The facts of sources, models and CTEs: relations that are the same wherever they are read. */
final class Tables {
  private final Knowledge knowledge;
  private final Analysis analysis;
  private final Function<Table, Facts> earlier;
  private final Map<Table, RelationFacts> done = new HashMap<>();

  Tables(Knowledge knowledge, Analysis analysis, Function<Table, Facts> earlier) {
    this.knowledge = knowledge;
    this.analysis = analysis;
    this.earlier = earlier;
  }

  /** Works up from the sources with a stack of its own, since chains of models can be long. */
  RelationFacts of(Table table) {
    Deque<Table> pending = new ArrayDeque<>(List.of(table));
    Set<Table> opened = new HashSet<>();
    while (!done.containsKey(table)) {
      Table next = pending.element();
      if (done.containsKey(next)) {
        pending.pop();
      } else if (opened.add(next)) {
        Facts other = earlier.apply(next);
        Rel definition = knowledge.definition(next);
        if (other != null) {
          done.put(next, other.ofTable(next).as(next.columns(), analysis));
        } else if (definition != null) {
          Plans.tables(definition).forEach(pending::push);
        }
      } else {
        done.put(next, derive(next));
      }
    }
    return Objects.requireNonNull(done.get(table));
  }

  /** The facts of a table if no plan must be analysed for them, since that one may be under way. */
  @Nullable
  RelationFacts ifAtHand(Table table) {
    return isNamed(table) && knowledge.definition(table) == null ? of(table) : done.get(table);
  }

  void settle(Table table, RelationFacts facts) {
    done.put(table, facts);
  }

  /** Whether a clause can name the table, as it cannot a CTE. */
  boolean isNamed(Table table) {
    return !table.name().isEmpty();
  }

  RelationFacts ofCte(Cte cte, RelationFacts rows) {
    Table table = new Table("", Lists.map(cte.plan().columns(), Column::fresh));
    return whole(table, rows.as(table.columns(), analysis));
  }

  private RelationFacts derive(Table table) {
    Rel definition = knowledge.definition(table);
    List<Column> columns = table.columns();
    RelationFacts rows;
    if (definition != null) {
      rows = analysis.of(definition).as(columns, analysis);
    } else {
      Function<Type, ValueSet> any = knowledge.isSource(table) ? ValueSet::anyInput : ValueSet::any;
      rows = Draft.of(analysis, columns, Lists.map(columns, c -> any.apply(c.type()))).build();
    }
    return whole(table, Assumptions.apply(rows, knowledge.assumed(table)));
  }

  /** Adds that the rows are those of the table: all of them, and no others. */
  private static RelationFacts whole(Table table, RelationFacts rows) {
    Map<Expr, Expr> values = new LinkedHashMap<>();
    Map<Column, Column> origins = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      values.put(column, rows.row.root(column));
      origins.putIfAbsent(rows.row.root(column), column);
    }
    Draft draft = rows.draft();
    draft.dependencies = Lists.map(rows.dependencies, Dependency::asUniversal);
    return draft
        .include(List.of(new Inclusion(List.of(), table, values)))
        .cover(List.of(new Cover(List.of(), table, origins, rows.identity)))
        .build();
  }
}
