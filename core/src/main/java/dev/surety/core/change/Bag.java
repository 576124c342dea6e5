package dev.surety.core.change;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Values;
import java.util.List;
import java.util.OptionalLong;
import javax.annotation.Nullable;

/** Rows in a workspace, whose columns go by position: stored and counted, or only defined. */
public final class Bag {
  public static final Bag EMPTY = new Bag(null, OptionalLong.of(0));

  @Nullable private final Table table;
  private final OptionalLong count;

  private Bag(@Nullable Table table, OptionalLong count) {
    this.table = table;
    this.count = count;
  }

  public static Bag stored(Table table, long count) {
    return count == 0 ? EMPTY : new Bag(table, OptionalLong.of(count));
  }

  /** Rows that are read or computed anew by each plan that scans them. */
  public static Bag of(Table table) {
    return new Bag(table, OptionalLong.empty());
  }

  /** Whether it is known to have no rows. Such a bag has no table. */
  public boolean isEmpty() {
    return table == null;
  }

  public boolean isStored() {
    return count.isPresent();
  }

  /** The number of rows of a stored bag. */
  public long count() {
    return count.orElseThrow();
  }

  public Table table() {
    return requireNonNull(table);
  }

  Scan scan() {
    return Scan.of(table());
  }

  /** The rows in the columns of a node, so that they can stand in for it. */
  Rel as(Rel node) {
    return table == null ? new Values(node.columns(), List.of()) : new Scan(table, node.columns());
  }
}
