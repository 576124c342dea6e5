package dev.surety.core.change;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Bounds;
import java.util.Map;

/** The tables that a refresh reads: sources, and models that are stored. */
public interface Inputs {
  /** The change of a table, in stored bags, or {@link BagChange#NONE}. */
  BagChange change(Table table);

  /** At least the new rows of a table that lie within these bounds. */
  Table within(Table table, Map<Column, Bounds> bounds);

  /** With more rows of a table than this to work on, a recompute costs less. */
  long budget(Table table);

  /** Whether any plan reads the values of a table's column. The others may read as anything. */
  boolean isRead(Column column);
}
