package dev.surety.benchmarks.equivalence;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/** The types and rows of a query. A cell is null, a Double, or DuckDB's text for its value. */
final class Answer {
  /** Far more than the order of a sum's terms accounts for, and far less than a wrong term does. */
  private static final double ROUNDING = 1e-11;

  private final List<String> types = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();

  Answer(ResultSet result) throws SQLException {
    ResultSetMetaData shape = result.getMetaData();
    for (int i = 1; i <= shape.getColumnCount(); i++) {
      types.add(shape.getColumnTypeName(i));
    }
    while (result.next()) {
      List<Object> row = new ArrayList<>();
      for (int i = 1; i <= types.size(); i++) {
        row.add(shape.getColumnType(i) == Types.DOUBLE ? result.getObject(i) : result.getString(i));
      }
      rows.add(row);
    }
  }

  static Answer of(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return new Answer(rows);
    }
  }

  List<String> types() {
    return types;
  }

  List<List<Object>> rows() {
    return rows;
  }

  /** Whether two rows are equal, but for rounding in their doubles. */
  static boolean isClose(List<Object> a, List<Object> b) {
    for (int i = 0; i < a.size(); i++) {
      if (!isCloseCell(a.get(i), b.get(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isCloseCell(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Double && b instanceof Double && Double.isFinite((Double) a)) {
      return Math.abs((Double) a - (Double) b) <= ROUNDING * Math.abs((Double) a);
    }
    return Objects.equals(a, b);
  }

  /** Whether each row of {@code part} is close to a row of its own in {@code whole}. */
  static boolean isSubBag(List<List<Object>> part, List<List<Object>> whole) {
    List<List<Object>> unused = new ArrayList<>(whole);
    for (List<Object> row : part) {
      int match = 0;
      while (match < unused.size() && !isClose(row, unused.get(match))) {
        match++;
      }
      if (match == unused.size()) {
        return false;
      }
      unused.remove(match);
    }
    return true;
  }
}
