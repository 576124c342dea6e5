package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A precondition on a source that can be tested, at least in part, without the engine. */
interface Constraint {
  Table table();

  /** In order, rows that are known to break it. Without them, the others do not. */
  List<Integer> offenders(Draft draft);

  /** The offenders, and the rows that are likely to be. */
  default List<Integer> suspects(Draft draft) {
    return offenders(draft);
  }

  /** Tries to make a row meet it. It may add rows, at the end of a table, but removes none. */
  void mend(Draft draft, int row, Palette palette);

  /** The numbers of the rows that pass a test, which sees them in order. */
  static List<Integer> where(List<List<Literal>> rows, Predicate<List<Literal>> test) {
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (test.test(rows.get(i))) {
        found.add(i);
      }
    }
    return found;
  }

  /** Changes cells of a row at random, a few times at most, until it is mended. */
  default void vary(
      Draft draft, int row, List<Column> columns, Palette palette, BooleanSupplier mended) {
    for (int attempt = 0; attempt < 12 && !columns.isEmpty() && !mended.getAsBoolean(); attempt++) {
      Field field = palette.fields().of(Assortment.oneOf(columns, palette.random()));
      // A cell that nothing reads is tried first, since changing it spoils nothing.
      if (attempt >= 4 || !field.isRead() || palette.random().nextInt(3) == 0) {
        draft.set(field, row, palette.other(field, draft.rows(table()).get(row)));
      }
    }
  }
}
