package dev.surety.sql.bind;

import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds a join of two tables that are bound. */
final class Joins {
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final Node join;
  private final From left;
  private final From right;
  private final String type;
  private final boolean asOf;
  private final int position;

  private Joins(Node join, From left, From right) {
    this.join = join;
    this.left = left;
    this.right = right;
    this.type = join.text("join_type");
    this.asOf = join.text("ref_type").equals("ASOF");
    this.position =
        join.position() == Expr.NOWHERE ? join.node("right").position() : join.position();
  }

  static From bind(Node join, From left, From right, boolean lateral, Context context) {
    Joins joins = new Joins(join, left, right);
    if (!Set.of("REGULAR", "CROSS", "NATURAL", "ASOF").contains(join.text("ref_type"))) {
      throw Errors.unsupported(join.text("ref_type") + " JOIN", join);
    }
    if (lateral && joins.asOf) {
      throw Errors.unsupported("a lateral ASOF join", join);
    }
    if (lateral && !joins.type.equals("INNER") && !joins.type.equals("LEFT")) {
      throw Errors.invalid("only an inner or a left join can read its left side's columns", join);
    }
    return joins.bind(context);
  }

  private From bind(Context context) {
    Set<UsingColumn> merged =
        new LinkedHashSet<>(Lists.concat(left.scope.merged(), right.scope.merged()));
    List<Node> conditions = new ArrayList<>();
    List<String> names = usingNames();
    for (String name : names) {
      UsingColumn onLeft = usingColumn(left, name);
      UsingColumn onRight = usingColumn(right, name);
      merged.remove(onLeft);
      merged.remove(onRight);
      merged.add(onLeft.join(onRight, type));
      boolean isTime = asOf && conditions.size() == names.size() - 1;
      conditions.add(
          Nodes.comparison(
              isTime ? "COMPARE_GREATERTHANOREQUALTO" : "COMPARE_EQUAL",
              onLeft.value(position),
              onRight.value(position),
              position));
    }
    Scope scope = left.scope.joined(right.scope, List.copyOf(merged));
    if (join.has("condition")) {
      conditions.add(scope.qualify(join.node("condition")));
    }
    ExprBinder binder = new ExprBinder(context, scope, "a join's condition");
    Expr condition =
        conditions.isEmpty() ? Literal.TRUE : binder.condition(Nodes.and(conditions, position));
    Rel plan = asOf ? asOf(condition) : plain(condition);
    return new From(plan, type.equals("SEMI") || type.equals("ANTI") ? left.scope : scope);
  }

  private List<String> usingNames() {
    boolean natural = join.text("ref_type").equals("NATURAL");
    Set<String> seen = new HashSet<>();
    List<String> names =
        Lists.filter(
            natural ? left.scope.columnNames() : join.texts("using_columns"),
            name ->
                seen.add(Names.fold(name))
                    && (!natural || right.scope.unqualified(name, position).isPresent()));
    if (natural && names.isEmpty()) {
      throw Errors.invalid("the sides of this NATURAL JOIN have no column in common", join);
    }
    return names;
  }

  private UsingColumn usingColumn(From side, String name) {
    return side.scope
        .unqualified(name, position)
        .orElseThrow(() -> Errors.unknown("column", name, position, side.scope.columnNames()));
  }

  private Rel plain(Expr condition) {
    switch (type) {
      case "RIGHT":
        return new Join(Join.Kind.LEFT, right.plan, left.plan, condition, position);
      case "INNER":
      case "LEFT":
      case "FULL":
      case "SEMI":
      case "ANTI":
        return new Join(Join.Kind.valueOf(type), left.plan, right.plan, condition, position);
      default:
        throw Errors.unsupported(type + " JOIN", join);
    }
  }

  private Rel asOf(Expr condition) {
    if (!type.equals("INNER") && !type.equals("LEFT")) {
      throw Errors.unsupported("ASOF " + type + " JOIN", join);
    }
    List<Expr> equalities = new ArrayList<>();
    List<Call> times = new ArrayList<>();
    for (Expr part : Exprs.conjuncts(condition)) {
      Call test = leftToRight(part);
      if (MIRRORED.containsKey(test.name())) {
        times.add(test);
      } else {
        equalities.add(test);
      }
    }
    if (times.size() != 1) {
      throw Errors.invalid("an ASOF join needs exactly one inequality", join);
    }
    Call time = times.get(0);
    return new AsOfJoin(
        type.equals("LEFT"),
        left.plan,
        right.plan,
        Exprs.and(equalities),
        time.operand(0),
        time.name(),
        time.operand(1),
        position);
  }

  /** A comparison of the two sides, turned so that the left side's operand comes first. */
  private Call leftToRight(Expr part) {
    String name = part instanceof Call ? ((Call) part).name() : "";
    if (MIRRORED.containsKey(name) || name.equals("=") || name.equals("is_not_distinct_from")) {
      Call test = (Call) part;
      if (readsOnly(left, test.operand(0)) && readsOnly(right, test.operand(1))) {
        return test;
      }
      if (readsOnly(right, test.operand(0)) && readsOnly(left, test.operand(1))) {
        return new Call(
            MIRRORED.getOrDefault(name, name),
            List.of(test.operand(1), test.operand(0)),
            Type.BOOLEAN,
            test.position(),
            List.of());
      }
    }
    throw PlanException.unsupported(
        "an ASOF condition that does not compare the two sides", position);
  }

  private static boolean readsOnly(From side, Expr expr) {
    Set<Column> columns = Plans.columnsOf(expr);
    return !columns.isEmpty() && side.plan.columns().containsAll(columns);
  }
}
