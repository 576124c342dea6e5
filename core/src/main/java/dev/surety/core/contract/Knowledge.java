package dev.surety.core.contract;

import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.List;
import javax.annotation.Nullable;

/** What may be taken for granted about the tables that a plan reads. */
public interface Knowledge {
  /** Nothing of any table. */
  Knowledge NONE =
      new Knowledge() {
        @Override
        public List<Clause> assumed(Table table) {
          return List.of();
        }

        @Nullable
        @Override
        public Rel definition(Table table) {
          return null;
        }

        @Override
        public boolean isSource(Table table) {
          return false;
        }
      };

  /** The clauses that hold of a table. */
  List<Clause> assumed(Table table);

  /**
   * The plan whose rows a model's table holds, in columns that match by position; null for a source
   * or an opaque model.
   */
  @Nullable
  Rel definition(Table table);

  /** Whether the table comes from outside, so that its times lie in the years 1 to 9999. */
  boolean isSource(Table table);
}
