package dev.surety.duckdb.run;

import dev.surety.core.engine.Result;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.source.CellReader;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.TempDatabase;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The rows of a finished table, streamed in the order in which they were stored.
 *
 * <p>The driver is slow to make a string of each cell, so a row crosses as one array of bytes: for
 * each cell its size, a colon and its text, or for NULL the colon alone.
 */
public final class DuckDbResult implements Result {
  private final TempDatabase database;
  private final String table;
  private final List<Column> columns;
  private final long count;

  /** The rows of a relation. Closing them closes the database. */
  public DuckDbResult(TempDatabase database, String table, List<Column> columns) {
    this.database = database;
    this.table = table;
    this.columns = columns;
    this.count = database.counts("SELECT count(*) FROM " + table).get(0);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public Stream<List<String>> text() {
    return stream(Lists.map(columns, column -> CellReader.TEXT));
  }

  @Override
  public Stream<List<Object>> values() {
    return stream(Lists.map(columns, column -> CellReader.of(column.type())));
  }

  @Override
  public void close() {
    database.close();
  }

  /** The name of the rows in SQL. */
  String table() {
    return table;
  }

  Connection connect() throws SQLException {
    return database.connectStreaming();
  }

  private <T> Stream<List<T>> stream(List<CellReader<? extends T>> readers) {
    String cells =
        list(i -> readers.get(i).select(Names.quote(columns.get(i).name())) + " AS c" + i);
    String query =
        String.format(
            "SELECT encode(concat(%s)) FROM (SELECT %s FROM %s)",
            list(i -> "strlen(c" + i + "), ':', c" + i), cells, table);
    try {
      Connection connection = connect();
      Cursor<T> cursor =
          new Cursor<>(
              connection, connection.createStatement().executeQuery(query), readers, count);
      return StreamSupport.stream(cursor, false).onClose(cursor::close);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private String list(IntFunction<String> item) {
    return IntStream.range(0, columns.size()).mapToObj(item).collect(Collectors.joining(", "));
  }

  private static RunException failure(SQLException e) {
    return Failures.explain("fetching the rows", DuckDbFailure.of(e));
  }

  private static final class Cursor<T> extends Spliterators.AbstractSpliterator<List<T>> {
    private final Connection connection;
    private final ResultSet rows;
    private final List<CellReader<? extends T>> readers;
    private long remaining;

    Cursor(
        Connection connection, ResultSet rows, List<CellReader<? extends T>> readers, long count) {
      super(count, ORDERED);
      this.connection = connection;
      this.rows = rows;
      this.readers = readers;
      this.remaining = count;
    }

    @Override
    public boolean tryAdvance(Consumer<? super List<T>> action) {
      if (remaining == 0) {
        close();
        return false;
      }
      byte[] row;
      try {

        if (!rows.next()) {
          throw new SQLException("the last " + remaining + " rows did not arrive");
        }
        row = rows.getBytes(1);
      } catch (SQLException e) {
        throw failure(e);
      }
      remaining--;
      action.accept(unpack(row));
      return true;
    }

    void close() {
      try {
        connection.close();
      } catch (SQLException e) {
        throw failure(e);
      }
    }

    private List<T> unpack(byte[] row) {
      List<T> cells = new ArrayList<>(readers.size());
      int at = 0;
      for (CellReader<? extends T> reader : readers) {
        boolean isNull = row[at] == ':';
        int size = 0;
        for (; row[at] != ':'; at++) {
          size = 10 * size + row[at] - '0';
        }
        cells.add(
            isNull ? null : reader.parse(new String(row, at + 1, size, StandardCharsets.UTF_8)));
        at += 1 + size;
      }
      return cells;
    }
  }
}
