package dev.surety.core.change;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Bounds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import javax.annotation.Nullable;

/**
 * A condition on rows: some of their columns agree with a row of a {@link KeySet}. NULLs are equal.
 */
final class Restriction {
  /** Every row meets it. */
  static final Restriction ALL = new Restriction(null, Map.of());

  @Nullable private final KeySet keys;

  /** For some of the keys, the position of the column that must agree with it. */
  private final Map<Integer, Integer> positions;

  private Restriction(@Nullable KeySet keys, Map<Integer, Integer> positions) {
    this.keys = keys;
    this.positions = positions;
  }

  /** The columns at these positions hold the keys, in order. */
  static Restriction of(KeySet keys, List<Integer> positions) {
    Map<Integer, Integer> byKey = new TreeMap<>();
    positions.forEach(position -> byKey.put(byKey.size(), position));
    return new Restriction(keys, byKey);
  }

  /** The number of values that it admits. */
  long size() {
    return requireNonNull(keys).values().count();
  }

  boolean admitsNothing() {
    return keys != null && keys.values().isEmpty();
  }

  /**
   * What it says of other rows, whose column at {@code moved(p)} is equal to the one at p here.
   * Where that is negative there is no such column, and the result admits more.
   */
  Restriction through(IntUnaryOperator moved) {
    Map<Integer, Integer> kept = new TreeMap<>();
    positions.forEach((key, position) -> kept.put(key, moved.applyAsInt(position)));
    kept.values().removeIf(position -> position < 0);
    return kept.isEmpty() ? ALL : new Restriction(keys, kept);
  }

  /** Whether nothing of {@code original} was lost on the way {@link #through} to this. */
  boolean isAsStrictAs(Restriction original) {
    return positions.size() == original.positions.size();
  }

  /** The values that it admits at these positions, if it speaks of them all. */
  Optional<Bag> valuesAt(List<Integer> wanted, Bags bags) {
    Map<Integer, Integer> keyAt = new HashMap<>();
    positions.forEach((key, position) -> keyAt.put(position, key));
    return keys != null && keyAt.keySet().containsAll(wanted)
        ? Optional.of(bags.pick(keys.values(), Lists.map(wanted, keyAt::get)))
        : Optional.empty();
  }

  /** The rows that meet it. */
  Bag apply(Bag rows, Bags bags) {
    if (keys == null || admitsNothing()) {
      return keys == null ? rows : Bag.EMPTY;
    }
    KeySet admitted = keys;
    Scan right = admitted.values().scan();
    return bags.map(
        rows,
        left -> {
          List<Expr> tests = new ArrayList<>();
          positions.forEach(
              (key, position) -> {
                Column own = left.columns().get(position);
                Column other = right.columns().get(key);
                // The engine skips blocks of rows by the range of the keys only under plain
                // equality.
                boolean plain = !admitted.bounds(key).mayBeNull() && !own.type().isNested();
                tests.add(plain ? Exprs.compare("=", own, other) : Exprs.notDistinct(own, other));
              });
          return Join.of(Join.Kind.SEMI, left, right, Exprs.and(tests));
        });
  }

  /** The new rows of an input that meet it. */
  Bag rowsOf(Table table, Inputs inputs, Bags bags) {
    if (admitsNothing()) {
      return Bag.EMPTY;
    }
    Map<Column, Bounds> bounds = new HashMap<>();
    positions.forEach(
        (key, position) ->
            bounds.put(table.columns().get(position), requireNonNull(keys).bounds(key)));
    return apply(Bag.of(inputs.within(table, bounds)), bags);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Restriction
        && keys == ((Restriction) other).keys
        && positions.equals(((Restriction) other).positions);
  }

  @Override
  public int hashCode() {
    return Objects.hash(keys, positions);
  }
}
