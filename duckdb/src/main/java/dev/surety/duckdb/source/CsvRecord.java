package dev.surety.duckdb.source;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** One row of a CSV file, as it is written. */
final class CsvRecord {
  private final long line;
  private final List<String> cells;
  private final BitSet quoted;
  @Nullable private final String flaw;

  CsvRecord(long line, List<String> cells, BitSet quoted, @Nullable String flaw) {
    this.line = line;
    this.cells = cells;
    this.quoted = quoted;
    this.flaw = flaw;
  }

  /** The line on which it starts. */
  long line() {
    return line;
  }

  /** Without their quotes, but with any spaces. There is at least one. */
  List<String> cells() {
    return cells;
  }

  boolean isQuoted(int cell) {
    return quoted.get(cell);
  }

  /** What is wrong with its quotes, if anything. */
  Optional<String> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** How many cells hold more than spaces. */
  int filled() {
    return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
  }

  /** How many cells there are up to the last that holds more than spaces. */
  int reach() {
    int reach = cells.size();
    while (reach > 0 && cells.get(reach - 1).isBlank()) {
      reach--;
    }
    return reach;
  }

  /** Whether it is a line with no separator and nothing but spaces. */
  boolean isBlankLine() {
    return cells.size() == 1 && reach() == 0;
  }

  boolean isComment() {
    return cells.get(0).startsWith("#");
  }
}
