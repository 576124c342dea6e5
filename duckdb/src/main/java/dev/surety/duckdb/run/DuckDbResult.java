package dev.surety.duckdb.run;

import dev.surety.core.engine.Result;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.TempDatabase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.annotation.Nullable;

/** The rows of a finished table, streamed in the order in which they were stored. */
final class DuckDbResult implements Result {
  private final TempDatabase database;
  private final String table;
  private final List<Column> columns;
  private final long count;
  @Nullable private Statement reading;

  DuckDbResult(TempDatabase database, String table, List<Column> columns) {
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

  private <T> Stream<List<T>> stream(List<CellReader<? extends T>> readers) {
    List<String> cells =
        Lists.zip(readers, columns, (reader, column) -> reader.select(Names.quote(column.name())));
    try {
      if (reading != null) {
        reading.close();
      }
      reading = database.startStreaming();
      ResultSet rows =
          reading.executeQuery("SELECT " + String.join(", ", cells) + " FROM " + table);
      return StreamSupport.stream(new Cursor<T>(rows, readers, count), false);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static RunException failure(SQLException e) {
    return Failures.explain("fetching the rows", DuckDbFailure.of(e));
  }

  private static final class Cursor<T> extends Spliterators.AbstractSpliterator<List<T>> {
    private final ResultSet rows;
    private final List<CellReader<? extends T>> readers;
    private long remaining;

    Cursor(ResultSet rows, List<CellReader<? extends T>> readers, long count) {
      super(count, ORDERED);
      this.rows = rows;
      this.readers = readers;
      this.remaining = count;
    }

    @Override
    public boolean tryAdvance(Consumer<? super List<T>> action) {
      if (remaining == 0) {
        return false;
      }
      List<T> row = new ArrayList<>(readers.size());
      try {

        if (!rows.next()) {
          throw new SQLException("the last " + remaining + " rows did not arrive");
        }
        for (int i = 0; i < readers.size(); i++) {
          row.add(readers.get(i).read(rows, i + 1));
        }
      } catch (SQLException e) {
        throw failure(e);
      }
      remaining--;
      action.accept(row);
      return true;
    }
  }
}
