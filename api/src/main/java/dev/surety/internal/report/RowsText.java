package dev.surety.internal.report;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.internal.text.Escapes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.annotation.Nullable;

/** Writes a result's rows as lines of text, one at a time. A null cell is NULL. */
public final class RowsText {
  /** A table's columns are as wide as these first rows need, so that the rest can stream. */
  private static final int ROWS_MEASURED = 1_000;

  private RowsText() {}

  /** Aligned columns, with numbers to the right, and then the count. */
  public static Stream<String> table(List<Column> columns, Stream<List<String>> rows, long count) {
    Iterator<List<String>> shown =
        rows.map(
                row ->
                    Lists.map(
                        row, cell -> Escapes.visible(TextTable.cell(Optional.ofNullable(cell)))))
            .iterator();
    List<List<String>> first = new ArrayList<>();
    first.add(Lists.map(columns, column -> Escapes.visible(column.name())));
    while (first.size() <= ROWS_MEASURED && shown.hasNext()) {
      first.add(shown.next());
    }
    TextTable layout = new TextTable(first, " | ", index -> columns.get(index).type().isNumeric());
    Stream<List<String>> rest =
        StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(shown, Spliterator.ORDERED), false);
    return Stream.concat(
        Stream.concat(
            Stream.of(layout.line(first.get(0)), layout.rule()),
            Stream.concat(first.stream().skip(1), rest).map(layout::line)),
        Stream.of("(" + TextReport.count(count, "row") + ")"));
  }

  /** With a header. NULL is nothing, and the empty text is a pair of quotes. */
  public static Stream<String> csv(List<Column> columns, Stream<List<String>> rows) {
    return Stream.concat(Stream.of(Lists.map(columns, Column::name)), rows)
        .map(row -> String.join(",", Lists.map(row, RowsText::csvCell)));
  }

  private static String csvCell(@Nullable String cell) {
    if (cell == null) {
      return "";
    }
    boolean bare = !cell.isEmpty();
    for (int i = 0; bare && i < cell.length(); i++) {
      bare = ",\"\r\n".indexOf(cell.charAt(i)) < 0;
    }
    return bare ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }

  /** One object a row. Cells are strings, which no JSON reader rounds. */
  public static Stream<String> json(List<Column> columns, Stream<List<String>> rows) {
    List<String> keys = Lists.map(columns, column -> Escapes.quoted(column.name()) + ":");
    return rows.map(
        row ->
            "{"
                + String.join(
                    ",",
                    Lists.zip(
                        keys,
                        row,
                        (key, cell) -> key + (cell == null ? "null" : Escapes.quoted(cell))))
                + "}");
  }
}
