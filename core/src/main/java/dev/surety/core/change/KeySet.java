package dev.surety.core.change;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Type;
import dev.surety.core.rewrite.Violations;
import dev.surety.core.store.Bounds;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Distinct values of some keys, stored, with the bounds of each. */
final class KeySet {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private final Bag values;
  private final List<Bounds> bounds;

  private KeySet(Bag values, List<Bounds> bounds) {
    this.values = values;
    this.bounds = bounds;
  }

  /** The distinct rows of a bag. */
  static KeySet of(Bag keys, Bags bags) {
    Bag values =
        bags.stored(
            bags.map(
                keys,
                rows ->
                    new Aggregate(
                        rows,
                        Lists.map(rows.columns(), key -> Assignment.named("key", key)),
                        List.of())));
    return new KeySet(values, values.isEmpty() ? List.of() : measure(values.scan(), bags));
  }

  private static List<Bounds> measure(Scan rows, Bags bags) {
    List<AggregateCall> calls = new ArrayList<>();
    for (Column key : rows.columns()) {
      Expr place = place(key);
      calls.add(AggregateCall.of(new Column("low", place.type()), "min", place));
      calls.add(AggregateCall.of(new Column("high", place.type()), "max", place));
      calls.add(Violations.count("nulls", Exprs.isNull(key)));
      calls.add(Violations.count("unplaced", Exprs.isNull(place)));
    }
    Iterator<Optional<String>> cells = bags.fetch(new Aggregate(rows, List.of(), calls)).iterator();
    return Lists.map(
        rows.columns(),
        key -> {
          Optional<Literal> low = cells.next().map(text -> literal(key.type(), text));
          Optional<Literal> high = cells.next().map(text -> literal(key.type(), text));
          String nulls = cells.next().orElseThrow();
          boolean placed = nulls.equals(cells.next().orElseThrow());
          return new Bounds(
              placed ? low.orElse(null) : null,
              placed ? high.orElse(null) : null,
              !nulls.equals("0"));
        });
  }

  /** A number or text that is ordered as the key is; NULL where there is none, as for infinity. */
  private static Expr place(Column key) {
    if (key.type().isTemporal()) {
      return Call.of("epoch_us", Type.BIGINT, key);
    }
    return key.type().isExact() || key.type().is(Type.Kind.VARCHAR)
        ? key
        : Literal.nullOf(Type.BIGINT);
  }

  private static Literal literal(Type type, String place) {
    if (type.is(Type.Kind.DATE)) {
      return Literal.of(type, Long.parseLong(place) / MICROS_PER_DAY);
    }
    return type.hasRange() ? Literal.of(type, new BigDecimal(place)) : Literal.of(place);
  }

  Bag values() {
    return values;
  }

  Bounds bounds(int key) {
    return bounds.get(key);
  }
}
