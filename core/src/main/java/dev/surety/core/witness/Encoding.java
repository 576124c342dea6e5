package dev.surety.core.witness;

import dev.surety.core.contract.Knowledge;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.WorkingScan;
import dev.surety.core.smt.Budget;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** The relations and rows of one obligation. */
final class Encoding {
  /** The most rows of one relation of which a universal statement is made. */
  static final int MAX_INSTANCES = 32;

  final Formula formula;
  final Agenda agenda;
  final Knowledge knowledge;
  final Facts facts;

  /** Whether the first tier's facts are stated as axioms, or only guide the choice of axioms. */
  final boolean trustsFacts;

  /** Whether the rows under an aggregation or window are known only by their facts. */
  final boolean shallow;

  private final Map<List<Object>, Relation> relations = new HashMap<>();
  private final Map<Table, TableRelation> tables = new LinkedHashMap<>();
  private final Map<List<Object>, Scope> scopes = new HashMap<>();
  private final Map<List<Object>, Object> symbols = new HashMap<>();
  private final Map<Rel, Boolean> correlated = new HashMap<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private Term goal = Term.TRUE;

  Encoding(Knowledge knowledge, Facts facts, Budget budget, boolean trustsFacts, boolean shallow) {
    this.formula = new Formula(budget);
    this.agenda = new Agenda(formula);
    this.shallow = shallow;
    this.knowledge = knowledge;
    this.facts = facts;
    this.trustsFacts = trustsFacts;
  }

  Relation relation(Rel node) {
    return relation(node, null, Place.WHOLE);
  }

  /**
   * A node's rows for one row around it. A node that reads no outer column has the same for all.
   */
  Relation relation(Rel node, @Nullable Scope around, double share) {
    Scope outer = around != null && isCorrelated(node) ? around : null;
    List<Object> key = Arrays.asList(node, outer);
    Relation relation = relations.get(key);
    if (relation == null) {
      relation = node.accept(new RelationFactory(new Place(this, node, outer, share)));
      relations.put(key, relation);
    }
    return relation;
  }

  TableRelation table(Table table, double share) {
    TableRelation relation = tables.get(table);
    if (relation == null) {
      relation =
          TableRelation.of(table, new Place(this, new Scan(table, table.columns()), null, share));
      tables.put(table, relation);
    }
    return relation;
  }

  List<TableRelation> tables() {
    return List.copyOf(tables.values());
  }

  Scope scope(Row row, @Nullable Scope outer) {
    return scopes.computeIfAbsent(Arrays.asList(row, outer), key -> new Scope(this, row, outer));
  }

  /** One small object for each list of parts, so that names of functions stay cheap to compare. */
  Object symbol(@Nullable Object first, @Nullable Object second) {
    return symbols.computeIfAbsent(Arrays.asList(first, second), key -> new Object());
  }

  /** State that several relations share. */
  <T> T shared(Object key, Class<T> type, Supplier<T> create) {
    return type.cast(shared.computeIfAbsent(key, absent -> create.get()));
  }

  private boolean isCorrelated(Rel node) {
    return correlated.computeIfAbsent(
        node, key -> !Plans.outerColumns(node).isEmpty() || readsWorkingRows(node));
  }

  /** Such a node differs from one round of its recursion to the next. */
  private static boolean readsWorkingRows(Rel node) {
    if (node instanceof WorkingScan) {
      return true;
    }
    List<Subquery> subqueries = Lists.flatMap(node.expressions(), Plans::subqueries);
    return Lists.concat(node.inputs(), Lists.map(subqueries, Subquery::plan)).stream()
        .anyMatch(Encoding::readsWorkingRows);
  }

  Term goal() {
    return goal;
  }

  void setGoal(Term goal) {
    this.goal = goal;
  }
}
