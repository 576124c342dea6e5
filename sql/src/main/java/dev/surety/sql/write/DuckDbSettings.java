package dev.surety.sql.write;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.sql.write.Definition.Place;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Chooses the time zone for a query, and the DuckDB optimizers that would change its meaning. */
final class DuckDbSettings {
  private final Survey survey;
  private final Hazards hazards;
  private final Set<String> disabled = new TreeSet<>();
  private final Set<Expr> seenHazards = new HashSet<>();
  private final Set<Expr> repeatedHazards = new HashSet<>();
  private final Set<Expr> fallbackHazards = new HashSet<>();
  private String timeZone;
  private boolean readsZone;
  private boolean hasSetOperation;
  private boolean hasDelicateFilter;

  private DuckDbSettings(Survey survey, Hazards hazards, String timeZone) {
    this.survey = survey;
    this.hazards = hazards;
    this.timeZone = timeZone;
  }

  static Map<String, String> of(Survey survey, Hazards hazards, String timeZone) {
    return new DuckDbSettings(survey, hazards, timeZone).choose();
  }

  private Map<String, String> choose() {
    for (Definition definition : survey.definitions()) {
      for (Place place : definition.places()) {
        visit(place, survey.isJoined(definition, place));
      }
    }
    // A filter of one side of INTERSECT or EXCEPT is pulled up, then pushed into the other.
    disableIf(hasSetOperation && hasDelicateFilter, "filter_pullup");
    // What stands twice is hoisted out of a COALESCE, though not out of a CASE.
    disableIf(
        fallbackHazards.stream().anyMatch(repeatedHazards::contains), "common_subexpressions");
    Map<String, String> settings = new LinkedHashMap<>();
    if (readsZone) {
      settings.put("TimeZone", timeZone);
    }
    if (!disabled.isEmpty()) {
      settings.put("disabled_optimizers", String.join(",", disabled));
    }
    return settings;
  }

  private void visit(Place place, boolean joined) {
    Rel node = place.node;
    if (node.inputs().isEmpty()) {
      node.columns().forEach(column -> noteZone(column.type()));
    }
    List<Expr> exprs = node.expressions();
    exprs.forEach(expr -> visit(expr, false, false));
    boolean raises = exprs.stream().anyMatch(hazards::anyIn);
    hasSetOperation |= node instanceof SetOperation;
    hasDelicateFilter |=
        Traits.filters(node) && (raises || exprs.stream().anyMatch(Hazards::isVolatile));
    // A filter is pulled above a projection, and stays there if it has so much as an addition.
    disableIf(
        joined && raises && node instanceof Project && survey.excludesRows(node), "filter_pullup");

    // The range of a join's keys is pushed into the other side's scan, even through a LIMIT.
    disableIf(joined && node instanceof Sort && ((Sort) node).cuts(), "join_filter_pushdown");
    // An aggregate over whole partitions becomes a join of two copies of the input.
    disableIf(
        node instanceof Window
            && ((Window) node).order().isEmpty()
            && survey.varies(((Window) node).input()),
        "window_self_join");
    // Without its outer values a subquery runs on all inner rows, and on their equal columns.
    disableIf(place.repeated && raises && raisesOnUnaskedRows(node), "deliminator");
    // Keeping the first rows of each partition becomes an aggregate, which loses track of the
    // columns of a join below it.
    disableIf(numbersJoinedRows(place), "top_n_window_elimination");
  }

  /** In a correlated query, a LIMIT is a filter on row numbers, and its input a join. */
  private boolean numbersJoinedRows(Place place) {
    if (place.node instanceof Sort) {
      Sort sort = (Sort) place.node;
      return place.repeated && sort.limit() != null && sort.order().size() == 1;
    }
    if (!(place.node instanceof Window)) {
      return false;
    }
    Window window = (Window) place.node;
    return window.order().size() == 1
        && window.calls().stream().anyMatch(call -> call.call().name().equals("row_number"))
        && (place.repeated || survey.combinesRows(window.input()));
  }

  private boolean raisesOnUnaskedRows(Rel node) {
    Set<Column> outer = Plans.outerColumns(node);
    if (outer.isEmpty()) {
      return false;
    }
    boolean ofGroups = node.inputs().stream().anyMatch(Aggregate.class::isInstance);
    if (!ofGroups && !Traits.filters(node)) {
      return true;
    }
    return node.expressions().stream()
        .flatMap(expr -> hazards.in(expr).stream())
        .anyMatch(hazard -> Plans.columnsOf(hazard).stream().anyMatch(outer::contains));
  }

  /**
   * Looks at an expression and its operands.
   *
   * @param guarded whether a CASE or a COALESCE keeps rows from it
   * @param fallback whether it is within a later operand of a COALESCE
   */
  private void visit(Expr expr, boolean guarded, boolean fallback) {
    noteZone(expr.type());
    // current_date, for one, reads the zone though no type shows it.
    readsZone |= expr instanceof Call && Catalogue.determinism(expr) != Determinism.PURE;
    if (hazards.is(expr)) {
      if (!seenHazards.add(expr)) {
        repeatedHazards.add(expr);
      }
      if (fallback) {
        fallbackHazards.add(expr);
      }
      // Parts of dates are computed on a column's least and greatest value while planning.
      disableIf(isFunctionOfTime(expr), "statistics_propagation");
    }
    List<Expr> operands = expr.operands();
    if (Exprs.isCall(expr, "in")) {
      // A long list becomes a join below the whole expression; a short one repeats the operand.
      Expr sought = operands.get(0);
      disableIf((guarded && hazards.anyIn(sought)) || Hazards.isVolatile(sought), "in_clause");
    }
    boolean coalesces = Exprs.isCall(expr, "coalesce");
    for (int i = 0; i < operands.size(); i++) {
      boolean later = i > 0 && (coalesces || expr instanceof Case);
      visit(operands.get(i), guarded || later, fallback || (later && coalesces));
    }
  }

  private static boolean isFunctionOfTime(Expr expr) {
    return expr instanceof Call
        && !DuckDbDialect.isArithmetic(expr)
        && expr.operands().stream()
            .anyMatch(operand -> operand.type().isTemporal() && !Hazards.isConstant(operand));
  }

  private void noteZone(Type type) {
    readsZone |= type.sql().contains("TIME ZONE");
    if (!type.zone().equals("UTC")) {
      timeZone = type.zone();
    }
  }

  private void disableIf(boolean condition, String optimizer) {
    if (condition) {
      disabled.add(optimizer);
    }
  }
}
