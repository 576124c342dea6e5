package dev.surety.duckdb.source;

import java.util.List;

/** Where the declared columns stand in one CSV file. */
final class CsvLayout {
  final String delimiter;
  final boolean hasHeader;

  /** The header, or the first row if there is none. */
  final CsvRecord first;

  /** The lines before {@link #first}. */
  final long linesAbove;

  /** The most values that a row may have. */
  final int width;

  /** The fewest cells that a row may have: those of the header, up to its last name. */
  final int reach;

  /** The cell of each declared column. */
  final List<Integer> places;

  CsvLayout(String delimiter, boolean hasHeader, CsvRecord first, List<Integer> places) {
    this.delimiter = delimiter;
    this.hasHeader = hasHeader;
    this.first = first;
    this.linesAbove = first.line() - 1;
    this.width = hasHeader ? first.cells().size() : places.size();
    this.reach = hasHeader ? first.reach() : places.size();
    this.places = places;
  }
}
