package dev.surety.core.facts;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WorkingScan;
import dev.surety.core.value.ValueSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * The facts of plans under one {@link Knowledge}, each found once and when first asked for. Not
 * safe for use by several threads.
 */
public final class Facts {
  /** In how many states of knowledge about its outer columns a correlated plan is analysed. */
  private static final int MAX_CONTEXTS = 4;

  /** How deeply recursive CTEs are iterated inside the iteration of others. */
  private static final int MAX_ITERATION_DEPTH = 2;

  private final Tables tables;
  private final Analysis root = new Analysis(this, Map.of());
  private final Map<Cte, RelationFacts> ctes = new IdentityHashMap<>();
  private final Map<Rel, Set<Column>> outerColumns = new IdentityHashMap<>();
  private final Map<Rel, Map<Map<Column, ValueSet>, Analysis>> contexts = new IdentityHashMap<>();
  private final Map<Table, List<ValueSet>> working = new HashMap<>();

  /** While a recursive CTE is iterated: the facts that suppose nothing of it. */
  @Nullable private final Facts enclosing;

  public Facts(Knowledge knowledge) {
    this(knowledge, table -> null);
  }

  /**
   * An analysis that takes the facts of some tables from others: {@code earlier} gives one whose
   * assumptions hold here too, or null.
   */
  public Facts(Knowledge knowledge, Function<Table, Facts> earlier) {
    this.tables = new Tables(knowledge, root, earlier);
    this.enclosing = null;
  }

  private Facts(Facts enclosing) {
    this.tables = enclosing.tables;
    this.enclosing = enclosing;
  }

  /**
   * The facts of a node's rows, whatever its outer columns hold. Those of a node in the step of a
   * recursive CTE are sharper once the CTE itself has been asked for.
   */
  public RelationFacts of(Rel node) {
    return root.of(node);
  }

  /** The facts of a source or model, in the table's own columns. */
  public RelationFacts ofTable(Table table) {
    return tables.of(table);
  }

  /**
   * The facts of one table alone, with nothing left to work out and no hold on this analysis. Any
   * number of threads may have them as the {@code earlier} facts of that table.
   */
  public Facts detached(Table table) {
    Facts alone = new Facts(Knowledge.NONE);
    alone.tables.settle(table, ofTable(table).as(table.columns(), alone.root).summarized());
    return alone;
  }

  /**
   * Whether the facts show that a plan's rows meet a clause about {@code subject}, whose columns
   * match the plan's by position. They never show that it is deterministic.
   */
  public boolean proves(Clause clause, Table subject, Rel plan) {
    return Proofs.proves(clause, of(plan), Plans.pair(subject.columns(), plan.columns()), this);
  }

  /** What is known of one of a plan's columns, as clauses that hold of it. */
  public List<String> describe(Rel plan, Column column) {
    return Descriptions.of(of(plan), column, tables::isNamed);
  }

  /** A way in which a call of an Aggregate, GroupingSets or Window node may itself raise. */
  public Optional<FaultKind> possibleFault(Rel node, AggregateCall call) {
    RelationFacts input = of(node.inputs().get(0));
    if (input.row.impossible) {
      return Optional.empty();
    }
    if (node instanceof Window) {
      return new Windows((Window) node, input).possibleFault(call);
    }
    return Aggregations.possibleFault(node, call, input);
  }

  Tables tables() {
    return tables;
  }

  @Nullable
  RelationFacts ofTableIfAtHand(Table table) {
    return tables.ifAtHand(table);
  }

  Set<Column> outerColumns(Rel plan) {
    return outerColumns.computeIfAbsent(plan, Plans::outerColumns);
  }

  /** The facts of a plan whose outer columns lie in the given sets. */
  RelationFacts nested(Rel plan, Function<Column, ValueSet> around) {
    Map<Column, ValueSet> outer = new HashMap<>();
    outerColumns(plan).forEach(column -> outer.put(column, around.apply(column)));
    Map<Map<Column, ValueSet>, Analysis> known =
        contexts.computeIfAbsent(plan, unused -> new HashMap<>());
    if (!outer.isEmpty() && known.size() < MAX_CONTEXTS) {
      known.putIfAbsent(outer, new Analysis(this, outer));
    }
    return known.getOrDefault(outer, root).of(plan);
  }

  RelationFacts ofCte(Cte cte) {
    RelationFacts result = ctes.get(cte);
    if (result == null) {
      result =
          enclosing != null && !readsWorking(cte.plan())
              ? enclosing.ofCte(cte)
              : tables.ofCte(cte, of(cte.plan()));
      ctes.put(cte, result);
    }
    return result;
  }

  private boolean readsWorking(Rel plan) {
    return Plans.nodes(plan).stream()
        .anyMatch(
            node ->
                node instanceof WorkingScan && working.containsKey(((WorkingScan) node).working()));
  }

  boolean mayIterate() {
    return depth() < MAX_ITERATION_DEPTH;
  }

  private int depth() {
    return enclosing == null ? 0 : enclosing.depth() + 1;
  }

  /** A scratch analysis in which the rows that a step reads lie in the given sets. */
  Facts supposing(Recursion node, List<ValueSet> sets) {
    Facts trial = new Facts(this);
    trial.working.put(node.working(), sets);
    return trial;
  }

  /** Notes sets that hold all the rows that a step reads, in place of knowing nothing of them. */
  void settle(Recursion node, List<ValueSet> sets) {
    working.put(node.working(), sets);
    Deque<Rel> stale = new ArrayDeque<>(List.of(node.step()));
    while (!stale.isEmpty()) {
      root.forget(stale.element());
      stale.addAll(stale.remove().inputs());
    }
  }

  List<ValueSet> working(Table table) {
    List<ValueSet> sets = working.get(table);
    if (sets != null) {
      return sets;
    }
    return enclosing != null
        ? enclosing.working(table)
        : Lists.map(table.columns(), column -> ValueSet.any(column.type()));
  }
}
