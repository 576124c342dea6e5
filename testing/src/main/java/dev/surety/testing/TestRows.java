package dev.surety.testing;

import dev.surety.Node;
import dev.surety.Result;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.NodeAccess;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * Rows that a test gives to a source, or expects of a node. They take their types from that table,
 * so the {@code int} 1 will do for a BIGINT, and the text {@code "2022-06-01"} for a DATE.
 * Immutable.
 */
public abstract class TestRows {
  TestRows() {}

  /** One tuple, in which null is NULL. */
  public static List<Object> row(@Nullable Object... cells) {
    // Java passes a lone null as the array itself.
    return frozen(cells == null ? Collections.singletonList(null) : Arrays.asList(cells));
  }

  /** Rows that each have a cell for every column, in order. With no arguments, no rows. */
  public static TestRows tuples(List<?>... rows) {
    return tuplesOf(List.of(rows));
  }

  /** As {@link #tuples(List...)}, for rows that are in a collection already. */
  public static TestRows tuplesOf(Collection<? extends List<?>> rows) {
    return new WrittenRows(Lists.map(rows, TestRows::frozen));
  }

  /** Rows that each have cells by the names of columns. A column that is left out is NULL. */
  @SafeVarargs
  public static TestRows maps(Map<String, ?>... rows) {
    return mapsOf(List.of(rows));
  }

  /** As {@link #maps(Map...)}, for rows that are in a collection already. */
  public static TestRows mapsOf(Collection<? extends Map<String, ?>> rows) {
    return new WrittenRows(Lists.map(rows, LinkedHashMap::new));
  }

  /**
   * The rows of a source, such as Arrow's or a file's, whose columns are found by name.
   *
   * @throws IllegalArgumentException if the node is not a source that has rows
   */
  public static TestRows of(Node source) {
    SourceData rows = NodeAccess.get().lineage(source).data().get(NodeAccess.get().table(source));
    if (rows == null) {
      throw new IllegalArgumentException(source.name() + " is not a source that has rows");
    }
    return new TestRows() {
      @Override
      SourceData dataOf(Table table) {
        return rows;
      }

      @Override
      public String toString() {
        return "the rows of " + source;
      }
    };
  }

  /**
   * These rows as those of a table.
   *
   * @throws IllegalArgumentException if they are known not to have its columns
   */
  abstract SourceData dataOf(Table table);

  /** These rows in the columns and types of a node, whatever its clauses say. */
  Records read(Node like) {
    NodeAccess nodes = NodeAccess.get();
    Table table = new Table(like.name(), Lists.map(nodes.table(like).columns(), Column::fresh));
    Node plain =
        nodes.source(new Source(table, List.of()), dataOf(table), nodes.lineage(like).zone());
    try (Result result = plain.run()) {
      return Records.of(table, result);
    }
  }

  /** An unmodifiable copy, which may hold nulls. */
  static List<Object> frozen(List<?> row) {
    return Lists.map(row, cell -> cell);
  }
}
