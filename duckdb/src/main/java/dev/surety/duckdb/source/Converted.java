package dev.surety.duckdb.source;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** SQL over rows whose columns r0, r1 and so on are converted to v0, v1 and so on. */
final class Converted {
  private final String rows;
  private final List<Conversion> conversions;

  Converted(String rows, List<Conversion> conversions) {
    this.rows = rows;
    this.conversions = List.copyOf(conversions);
  }

  /** The FROM clause, with a space on each side. */
  String from() {
    int width = conversions.size();
    return String.format(
        " FROM (SELECT *, %s FROM (SELECT *, %s FROM (%s))) ",
        Part.list(width, i -> conversions.get(i).cast("s" + i) + " AS v" + i),
        Part.list(width, i -> conversions.get(i).respell("r" + i) + " AS s" + i),
        rows);
  }

  /** Whether the value of a column is NULL or has its declared type exactly. Never NULL. */
  String fits(int column) {
    Conversion conversion = conversions.get(column);
    return conversion.alwaysFits()
        ? "true"
        : String.format(
            "CASE WHEN v%s IS NULL THEN r%1$s IS NULL ELSE coalesce(%s, false) END",
            column, conversion.isExact("s" + column, "v" + column));
  }

  /** Whether every value of a column fits. */
  boolean allFit(int column, TempDatabase database) {
    Converted alone =
        new Converted(
            "SELECT r" + column + " AS r0 FROM (" + rows + ")", List.of(conversion(column)));
    return database
        .query("SELECT 1" + alone.from() + "WHERE NOT " + alone.fits(0) + " LIMIT 1")
        .isEmpty();
  }

  /** The place of the first located row on which a column's cast raises, as that of a list may. */
  OptionalLong firstRaising(int column, TempDatabase database) {
    long passes = 0;
    long raises = database.counts("SELECT count(*) FROM (" + rows + ")").get(0);
    if (!raisesUpTo(raises, column, database)) {
      return OptionalLong.empty();
    }
    while (raises - passes > 1) {
      long middle = (passes + raises) / 2;
      if (raisesUpTo(middle, column, database)) {
        raises = middle;
      } else {
        passes = middle;
      }
    }
    return OptionalLong.of(raises);
  }

  private boolean raisesUpTo(long place, int column, TempDatabase database) {
    String some =
        String.format("SELECT r%s AS r0 FROM (%s) WHERE place <= %s", column, rows, place);
    try {
      database.query("SELECT count(v0)" + new Converted(some, List.of(conversion(column))).from());
      return false;
    } catch (DuckDbFailure e) {
      return e.is("Conversion");
    }
  }

  Conversion conversion(int column) {
    return conversions.get(column);
  }

  /** These rows, with a column read in the one way, of its own and the alternatives, that fits. */
  Converted settle(int column, TempDatabase database) {
    List<Conversion> alternatives = conversions.get(column).alternatives();
    if (alternatives.isEmpty() || allFit(column, database)) {
      return this;
    }
    List<Converted> fitting =
        Lists.filter(
            Lists.map(alternatives, other -> with(column, other)),
            other -> other.allFit(column, database));
    return fitting.size() == 1 ? fitting.get(0) : this;
  }

  private Converted with(int column, Conversion other) {
    List<Conversion> changed = new ArrayList<>(conversions);
    changed.set(column, other);
    return new Converted(rows, changed);
  }
}
