package dev.surety.core.refute;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A generous estimate of the rows that all the nodes of a plan with {@link Fuses} make. */
final class Workload {
  /** Lists in a world are short, and so are the texts that are split into them. */
  private static final int LIST_LENGTH = 8;

  /** A round of a recursion that adds more rows than this is rare, and soon blows its fuse. */
  private static final int ROUND = Fuses.MAX_WIDTH / 8;

  private final Rel plan;
  private final Map<List<Integer>, Double> bySizes = new HashMap<>();
  private final Map<Rel, Double> lengths = new HashMap<>();

  Workload(Rel plan) {
    this.plan = plan;
  }

  double of(World world) {
    return bySizes.computeIfAbsent(
        Lists.map(world.tables().values(), List::size),
        sizes -> {
          Count count = new Count(world);
          count.rows(plan, 1);
          return count.total;
        });
  }

  private final class Count {
    private final World world;
    private final Map<Cte, Double> ctes = new HashMap<>();
    private double total;

    Count(World world) {
      this.world = world;
    }

    /** The most rows of a node each time that it is evaluated. */
    double rows(Rel node, double times) {
      double rows;
      double examined;
      if (node instanceof Join || node instanceof AsOfJoin) {
        double left = rows(node.inputs().get(0), times);
        double right = rows(node.inputs().get(1), times);
        Join.Kind kind = node instanceof Join ? ((Join) node).kind() : Join.Kind.SEMI;
        rows = joined(kind, left, right);
        examined = Math.max(rows, left + right);
      } else if (node instanceof Recursion) {
        double rounds = lengths.computeIfAbsent(node, key -> 1.0 * Fuses.rounds((Recursion) key));
        rows(((Recursion) node).step(), times * rounds);
        rows = rows(((Recursion) node).anchor(), times) + rounds * ROUND;
        examined = rows;
      } else {
        double input = node.inputs().isEmpty() ? leaf(node) : 0;
        for (Rel each : node.inputs()) {
          input += rows(each, times);
        }
        rows = made(node, input);
        examined = Math.max(rows, input);
      }
      total += times * examined;
      for (Subquery subquery : Lists.flatMap(node.expressions(), Plans::subqueries)) {
        rows(subquery.plan(), times * Math.max(1, examined));
      }
      return rows;
    }

    private double leaf(Rel node) {
      if (node instanceof Scan) {
        return world.rows(((Scan) node).table()).size();
      }
      if (node instanceof CteScan) {
        Cte cte = ((CteScan) node).cte();
        Double known = ctes.get(cte);
        double rows = known != null ? known : rows(cte.plan(), 1);
        ctes.put(cte, rows);
        return rows;
      }
      if (node instanceof Series) {
        return lengths.computeIfAbsent(
            node, key -> Fuses.length((Series) key).orElse(Fuses.MAX_LENGTH));
      }
      return node instanceof Values ? ((Values) node).rows().size() : ROUND;
    }
  }

  private static double joined(Join.Kind kind, double left, double right) {
    switch (kind) {
      case INNER:
        return left * right;
      case LEFT:
        return left * Math.max(1, right);
      case FULL:
        return Math.max(left * right, left + right);
      default:
        return left;
    }
  }

  private static double made(Rel node, double input) {
    if (node instanceof Aggregate && ((Aggregate) node).keys().isEmpty()) {
      return 1;
    }
    if (node instanceof GroupingSets) {
      return Math.max(1, input) * ((GroupingSets) node).sets().size();
    }
    if (node instanceof Unnest) {
      boolean series = node.expressions().stream().anyMatch(Fuses::isSeries);
      return input * (series ? Fuses.MAX_LENGTH : LIST_LENGTH);
    }
    Long limit = node instanceof Sort ? ((Sort) node).limit() : null;
    return limit == null ? input : Math.min(input, limit);
  }
}
