package dev.surety.core.advise;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The tables under a plan's joins from which an expression takes its value, and a copy of the plan
 * in which each row also says which of their rows it came from.
 */
final class Grain {
  private final Set<Rel> tables = new LinkedHashSet<>();
  private final List<Column> numbers = new ArrayList<>();
  private final Set<Cte> inlined = new HashSet<>();
  private final boolean firstTable;
  private final Rel numbered;
  private boolean joined;

  private Grain(Rel plan, Set<Column> wanted, boolean firstTable) {
    this.firstTable = firstTable;
    this.numbered = number(plan, wanted);
  }

  static Grain of(Rel plan, Expr measure) {
    Set<Column> columns = new HashSet<>();
    addMeasured(measure, columns);
    return new Grain(plan, columns, false);
  }

  /** The grain of the table that FROM names first. */
  static Grain ofFirstTable(Rel plan) {
    return new Grain(plan, Set.of(), true);
  }

  Set<Rel> tables() {
    return tables;
  }

  /** Whether any of the tables is under a join. */
  boolean isJoined() {
    return joined && !tables.isEmpty();
  }

  /** The plan with {@link #numbers} among its columns. */
  Rel numbered() {
    return numbered;
  }

  List<Column> numbers() {
    return numbers;
  }

  /** The conditions of a CASE choose which rows count. They are not what is measured. */
  private static void addMeasured(Expr expr, Set<Column> columns) {
    if (expr instanceof Column) {
      columns.add((Column) expr);
    } else if (expr instanceof Case) {
      ((Case) expr).results().forEach(result -> addMeasured(result, columns));
      addMeasured(((Case) expr).otherwise(), columns);
    } else if (expr instanceof Subquery) {
      columns.addAll(Plans.columnsOf(expr));
    } else if (!expr.type().is(Type.Kind.BOOLEAN)) {
      expr.operands().forEach(operand -> addMeasured(operand, columns));
    }
  }

  private Rel number(Rel node, Set<Column> wanted) {
    if (firstTable ? !tables.isEmpty() : node.columns().stream().noneMatch(wanted::contains)) {
      return node;
    }
    if (node instanceof Project) {
      return project(((Project) node).input(), ((Project) node).assignments(), wanted);
    }
    if (node instanceof CteScan && inlined.add(((CteScan) node).cte())) {
      Rel plan = ((CteScan) node).cte().plan();
      return project(plan, Lists.zip(node.columns(), plan.columns(), Assignment::new), wanted);
    }
    if (passesRowsOn(node, wanted)) {
      joined |= node instanceof Join;
      return node.map(input -> number(input, wanted), expr -> expr);
    }
    Column number = new Column("row", Type.BIGINT);
    tables.add(node);
    numbers.add(number);
    WindowCall call =
        new WindowCall(AggregateCall.of(number, "row_number"), Frame.standard(), false);
    return new Window(node, List.of(), List.of(), List.of(call));
  }

  private static boolean passesRowsOn(Rel node, Set<Column> wanted) {
    if (node instanceof Window) {
      return ((Window) node).calls().stream().noneMatch(call -> wanted.contains(call.output()));
    }
    return node instanceof Filter
        || node instanceof Join
        || node instanceof AsOfJoin
        || node instanceof Sort;
  }

  private Rel project(Rel input, List<Assignment> assignments, Set<Column> wanted) {
    Set<Column> below = new HashSet<>();
    for (Assignment each : assignments) {
      if (wanted.contains(each.column())) {
        addMeasured(each.value(), below);
      }
    }
    int first = numbers.size();
    Rel rows = number(input, below);
    List<Assignment> added = Lists.map(numbers.subList(first, numbers.size()), Assignment::keep);
    return new Project(rows, Lists.concat(assignments, added));
  }
}
