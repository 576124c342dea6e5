package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** What the rest of Surety relies on in every plan. */
final class Invariants {
  private static final Set<String> OF_ONE_TYPE =
      Set.of("=", "<>", "<", "<=", ">", ">=", "is_not_distinct_from", "in", "coalesce", "nullif");

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private Invariants() {}

  static void check(Rel plan) {
    new Invariants().closed(plan);
  }

  private void closed(Rel plan) {
    assertThat(Plans.outerColumns(plan)).as("columns that nothing supplies").isEmpty();
    node(plan);
  }

  private void node(Rel node) {
    assertThat(seen.add(node)).as("a node stands once").isTrue();
    Set<Column> given = new HashSet<>(Lists.flatMap(node.inputs(), Rel::columns));
    for (Column column : node.columns()) {
      assertThat(given.contains(column) || seen.add(column)).as("%s is made once", column).isTrue();
    }
    if (node instanceof CteScan && seen.add(((CteScan) node).cte())) {
      closed(((CteScan) node).cte().plan());
    }
    if (node instanceof Union || node instanceof SetOperation || node instanceof Recursion) {
      node.inputs()
          .forEach(input -> assertThat(types(input.columns())).isEqualTo(types(node.columns())));
    }
    node.inputs().forEach(this::node);
    node.expressions().forEach(expr -> Plans.forEachExpr(expr, this::expression));
  }

  private void expression(Expr expr) {
    if (expr instanceof Subquery) {
      Subquery subquery = (Subquery) expr;
      node(subquery.plan());
      if (subquery.kind() == Subquery.Kind.ANY) {
        assertThat(types(subquery.operands())).isEqualTo(types(subquery.plan().columns()));
      }
    } else if (expr instanceof Call && OF_ONE_TYPE.contains(((Call) expr).name())) {
      assertThat(Set.copyOf(types(expr.operands()))).as("%s", expr).hasSize(1);
    } else if (expr instanceof Case) {
      assertThat(types(((Case) expr).results())).containsOnly(expr.type());
      assertThat(types(((Case) expr).conditions())).containsOnly(Type.BOOLEAN);
    }
  }

  private static List<Type> types(List<? extends Expr> exprs) {
    return Lists.map(exprs, Expr::type);
  }
}
