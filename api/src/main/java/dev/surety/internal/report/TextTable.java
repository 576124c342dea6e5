package dev.surety.internal.report;

import dev.surety.Rows;
import dev.surety.core.plan.Lists;
import dev.surety.internal.text.Escapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Lays out cells in columns. */
public final class TextTable {
  /** One longer cell does not widen its whole column. */
  private static final int WIDEST_COLUMN = 60;

  private final int[] widths;
  private final String separator;
  private final IntPredicate toTheRight;

  /** A layout that fits {@code rows}, of which there is at least one. */
  TextTable(List<List<String>> rows, String separator, IntPredicate toTheRight) {
    this.widths = new int[rows.get(0).size()];
    this.separator = separator;
    this.toTheRight = toTheRight;
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, width(row.get(i))));
      }
    }
  }

  /** Rows under their header, with a mark beside those whose indexes are {@code marked}. */
  public static List<String> of(Rows rows, Set<Integer> marked) {
    List<List<String>> cells = new ArrayList<>();
    cells.add(rows.columns());
    rows.cells().forEach(row -> cells.add(Lists.map(row, TextTable::cell)));
    List<String> lines = new ArrayList<>(align(cells, " | "));
    int width = lines.stream().mapToInt(TextTable::width).max().orElse(0);
    for (int row : marked) {
      if (row < rows.cells().size()) {
        String line = lines.get(row + 1);
        lines.set(row + 1, line + gap(line, width) + "  <-- breaks it");
      }
    }
    if (rows.cells().isEmpty()) {
      lines.add("(no rows)");
    }
    return lines;
  }

  /** Quotes the texts that would otherwise look like NULL, like nothing or like another text. */
  static String cell(Optional<String> cell) {
    return cell.map(
            text ->
                text.isEmpty() || text.equals("NULL") || !text.equals(text.strip())
                    ? "'" + text + "'"
                    : text)
        .orElse("NULL");
  }

  /** One line for each row, with control characters escaped. All rows are of one length. */
  static List<String> align(List<List<String>> rows, String separator) {
    List<List<String>> shown = Lists.map(rows, row -> Lists.map(row, Escapes::visible));
    return Lists.map(shown, new TextTable(shown, separator, column -> false)::line);
  }

  String line(List<String> row) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String gap = gap(row.get(i), widths[i]);
      line.append(i == 0 ? "" : separator);
      line.append(toTheRight.test(i) ? gap + row.get(i) : row.get(i) + gap);
    }
    return line.toString().stripTrailing();
  }

  /** The line under a header. */
  String rule() {
    return Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-"));
  }

  private static String gap(String text, int width) {
    return " ".repeat(Math.max(0, width - width(text)));
  }

  static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
