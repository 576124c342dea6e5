package dev.surety.testing;

import dev.surety.Node;
import dev.surety.Result;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.NodeAccess;
import dev.surety.internal.report.RowsText;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * Rows with named, typed columns: the output of a run, or the rows of a source. Cells are the Java
 * values of {@link Result#values()}, with null for NULL. They can be another test's inputs, or its
 * expected rows. Immutable.
 */
public final class Records extends TestRows {
  private final List<Column> columns;
  private final List<List<Object>> rows;

  Records(List<Column> columns, List<List<Object>> rows) {
    this.columns = columns;
    this.rows = Lists.map(rows, TestRows::frozen);
  }

  static Records of(Table table, Result result) {
    return new Records(table.columns(), result.values().collect(Collectors.toList()));
  }

  /** The names of the columns, in order. */
  public List<String> columns() {
    return Lists.map(columns, Column::name);
  }

  /** The number of rows. */
  public int size() {
    return rows.size();
  }

  /** Each row as its cells, in the order of the columns. */
  public List<List<Object>> tuples() {
    return rows;
  }

  /** Each row as its cells by the names of the columns. */
  public List<Map<String, Object>> maps() {
    return Lists.map(
        rows,
        row -> {
          Map<String, Object> cells = new LinkedHashMap<>();
          for (int i = 0; i < row.size(); i++) {
            cells.put(columns.get(i).name(), row.get(i));
          }
          return Collections.unmodifiableMap(cells);
        });
  }

  /**
   * The cells of one column, row by row.
   *
   * @throws IllegalArgumentException if there is no such column
   */
  public List<Object> column(String name) {
    int place = Lists.map(columns(), Names::fold).indexOf(Names.fold(name));
    if (place < 0) {
      throw new IllegalArgumentException("there is no column " + name + " among " + columns());
    }
    return Lists.map(rows, row -> row.get(place));
  }

  /** Other rows of these columns. */
  Records with(List<List<Object>> others) {
    return new Records(columns, others);
  }

  @Override
  SourceData dataOf(Table table) {
    return mapsOf(maps()).dataOf(table);
  }

  @Override
  Records read(Node like) {
    Function<Column, List<Object>> heading = column -> List.of(column.name(), column.type());
    List<Column> wanted = NodeAccess.get().table(like).columns();
    return Lists.map(columns, heading).equals(Lists.map(wanted, heading)) ? this : super.read(like);
  }

  /** A table of the first rows, and then their full number. */
  String text(int most) {
    Stream<List<String>> cells =
        rows.stream().limit(most).map(row -> Lists.map(row, Records::text));
    return RowsText.table(columns, cells, size()).collect(Collectors.joining("\n"))
        + (size() > most ? ", of which the first " + most + " are shown" : "");
  }

  @Nullable
  private static String text(@Nullable Object cell) {
    if (cell instanceof BigDecimal) {
      return ((BigDecimal) cell).toPlainString();
    }
    return cell == null ? null : cell.toString();
  }

  /** All the rows, as a table. */
  @Override
  public String toString() {
    return text(size());
  }
}
