package dev.surety;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** Brings rows of each accepted shape to one: a cell for each column, in order. */
final class Tuples {
  private Tuples() {}

  static List<List<?>> of(String source, List<String> columns, Iterable<?> rows) {
    Row.Header header = new Row.Header(columns);
    List<List<?>> tuples = new ArrayList<>();
    for (Object row : rows) {
      String where = source + ", row " + (tuples.size() + 1) + ": ";
      List<?> tuple = tuple(copy(row), header, where);
      if (tuple.size() != columns.size()) {
        throw mistake(
            where + "there are " + tuple.size() + " values for " + columns.size() + " columns");
      }
      tuples.add(tuple);
    }
    return tuples;
  }

  /** A row of the same shape and values, which its owner can no longer change. */
  @Nullable
  static Object copy(@Nullable Object row) {
    if (row instanceof List || row instanceof Object[]) {
      return Lists.map(
          row instanceof List ? (List<?>) row : Arrays.asList((Object[]) row), Tuples::copyCell);
    }
    if (row instanceof Map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      ((Map<?, ?>) row).forEach((name, cell) -> copy.put(name, copyCell(cell)));
      return copy;
    }
    return row;
  }

  @Nullable
  private static Object copyCell(@Nullable Object cell) {
    return cell instanceof byte[] ? ((byte[]) cell).clone() : cell;
  }

  private static List<?> tuple(@Nullable Object row, Row.Header header, String where) {
    if (row instanceof List) {
      return (List<?>) row;
    }
    if (row instanceof Map || row instanceof Row) {
      return byName(row instanceof Row ? ((Row) row).toMap() : (Map<?, ?>) row, header, where);
    }
    throw mistake(
        where
            + "a row is a Map, a List, an Object[] or a Row, not "
            + (row == null ? "null" : "a " + row.getClass().getTypeName()));
  }

  private static List<?> byName(Map<?, ?> row, Row.Header header, String where) {
    Object[] cells = new Object[header.size()];
    boolean[] given = new boolean[cells.length];
    row.forEach(
        (name, value) -> {
          int place = header.place(String.valueOf(name), where);
          if (given[place]) {
            throw mistake(where + "there are two values for " + name);
          }
          given[place] = true;
          cells[place] = value;
        });
    return Arrays.asList(cells);
  }

  private static BadInputException mistake(String message) {
    return new BadInputException("bad_value", message, null, null);
  }
}
