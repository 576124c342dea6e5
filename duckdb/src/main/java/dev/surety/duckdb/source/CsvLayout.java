package dev.surety.duckdb.source;

import java.util.List;

/** Where the declared columns stand in one CSV file. */
final class CsvLayout {
  final String delimiter;

  /** The lines before the header, or before the first row if there is none. */
  final long linesAbove;

  final boolean hasHeader;

  /** The cells of the header. */
  final int width;

  /** The cells of the header up to its last name. Every row must have as many. */
  final int reach;

  /** The cell of each declared column. */
  final List<Integer> places;

  CsvLayout(
      String delimiter,
      long linesAbove,
      boolean hasHeader,
      int width,
      int reach,
      List<Integer> places) {
    this.delimiter = delimiter;
    this.linesAbove = linesAbove;
    this.hasHeader = hasHeader;
    this.width = width;
    this.reach = reach;
    this.places = places;
  }
}
