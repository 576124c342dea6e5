package dev.surety.testing;

import static java.util.Objects.requireNonNull;

import dev.surety.Node;
import dev.surety.PreconditionException;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.NodeAccess;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The data of a test: rows by the names of sources and stored nodes. Immutable.
 *
 * <pre>{@code
 * Inputs.of("orders", tuples(row(1, 7, 10), row(2, null, 5)))
 *     .and("regions", maps(Map.of("id", 7, "name", "north")))
 * }</pre>
 */
public final class Inputs {
  private static final Inputs NONE = new Inputs(Map.of());

  private final Map<String, TestRows> tables;

  private Inputs(Map<String, TestRows> tables) {
    this.tables = tables;
  }

  /** No table at all. */
  public static Inputs none() {
    return NONE;
  }

  /** The rows of one table. */
  public static Inputs of(String table, TestRows rows) {
    return NONE.and(table, rows);
  }

  /** The rows of some sources, such as Arrow's or a file's, each under its own name. */
  public static Inputs of(Node... sources) {
    Inputs all = NONE;
    for (Node source : sources) {
      all = all.and(source.name(), TestRows.of(source));
    }
    return all;
  }

  /**
   * These tables and one more.
   *
   * @throws IllegalArgumentException if it is here already
   */
  public Inputs and(String table, TestRows rows) {
    if (find(table).isPresent()) {
      throw new IllegalArgumentException("there are two sets of rows for " + table);
    }
    Map<String, TestRows> more = new LinkedHashMap<>(tables);
    more.put(table, requireNonNull(rows));
    return new Inputs(more);
  }

  /** The names of the tables, in the order in which they were given. */
  public List<String> tables() {
    return List.copyOf(tables.keySet());
  }

  /**
   * The rows that are given for a source, in its columns and types.
   *
   * @throws IllegalArgumentException if none are given for it
   * @throws PreconditionException if they do not have its types
   */
  public Records read(Node source) {
    return find(source.name())
        .orElseThrow(() -> new IllegalArgumentException("no rows are given for " + source.name()))
        .read(source);
  }

  /**
   * The node with these rows in place of those of its sources. Every source must be given, even one
   * that has rows of its own, so that a test never reads real data by accident. Rows for a stored
   * node before it stand in for all that that node reads, and must meet what is known of it.
   *
   * @throws IllegalArgumentException if a table is missing or extra, or a row does not have the
   *     columns of its table
   */
  public Node applyTo(Node whole) {
    Node node = NodeAccess.get().givenStored(whole, name -> find(name).isPresent());
    List<Table> sources = Lists.map(NodeAccess.get().lineage(node).sources(), Source::table);
    List<String> names = Lists.map(sources, Table::name);
    List<String> folded = Lists.map(names, Names::fold);
    List<String> missing = Lists.filter(names, name -> find(name).isEmpty());
    List<String> extra = Lists.filter(tables(), name -> !folded.contains(Names.fold(name)));
    if (!missing.isEmpty() || !extra.isEmpty()) {
      throw new IllegalArgumentException(
          node.name()
              + " needs rows for "
              + names
              + (missing.isEmpty() ? "" : "; missing: " + missing)
              + (extra.isEmpty() ? "" : "; extra: " + extra));
    }
    Map<Table, SourceData> data = new HashMap<>();
    sources.forEach(table -> data.put(table, find(table.name()).orElseThrow().dataOf(table)));
    return NodeAccess.get().withData(node, data);
  }

  private Optional<TestRows> find(String table) {
    return tables.entrySet().stream()
        .filter(entry -> Names.fold(entry.getKey()).equals(Names.fold(table)))
        .map(Map.Entry::getValue)
        .findAny();
  }

  /** Each table's name, and then its rows. */
  @Override
  public String toString() {
    return String.join(
        "\n\n", Lists.map(tables.entrySet(), table -> table.getKey() + ":\n" + table.getValue()));
  }
}
