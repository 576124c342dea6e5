package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Rows;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** A small database: the rows of some sources. A value of an opaque type is held as its text. */
public final class World {
  private final Map<Table, List<List<Literal>>> tables;
  private final int size;
  private final int hash;

  /** Takes over the rows themselves, which nothing may change afterwards. */
  public World(Map<Table, List<List<Literal>>> tables) {
    Map<Table, List<List<Literal>>> copy = new LinkedHashMap<>();
    int count = 0;
    int mixed = 0;
    for (Map.Entry<Table, List<List<Literal>>> table : tables.entrySet()) {
      copy.put(table.getKey(), List.copyOf(table.getValue()));
      count += table.getValue().size();
      mixed = 8191 * mixed + table.getValue().hashCode();
    }
    this.tables = Collections.unmodifiableMap(copy);
    this.size = count;
    this.hash = mixed;
  }

  /** The rows of each source, with its columns by position. */
  public Map<Table, List<List<Literal>>> tables() {
    return tables;
  }

  public List<List<Literal>> rows(Table table) {
    return tables.getOrDefault(table, List.of());
  }

  /** The number of rows in all tables. */
  public int size() {
    return size;
  }

  /** Ranks worlds: by their numbers of rows, and then by how easily their values are read. */
  public long complexity() {
    return new Plainness().cost(this);
  }

  /** The tables that have rows, as text. */
  public Map<Table, Rows> asText() {
    Map<Table, Rows> text = new LinkedHashMap<>();
    tables.forEach(
        (table, rows) -> {
          if (!rows.isEmpty()) {
            text.put(table, new Rows(table.columns(), Lists.map(rows, World::asText)));
          }
        });
    return text;
  }

  private static List<Optional<String>> asText(List<Literal> row) {
    return Lists.map(row, cell -> Optional.ofNullable(LiteralText.cell(cell)));
  }

  int cells() {
    int cells = 0;
    for (Map.Entry<Table, List<List<Literal>>> table : tables.entrySet()) {
      cells += table.getKey().columns().size() * table.getValue().size();
    }
    return cells;
  }

  /** The same rows in the order in which a person would write them. */
  World sorted() {
    Draft draft = new Draft(this);
    tables.keySet().forEach(table -> draft.rows(table).sort(World::compare));
    return draft.finish();
  }

  private static int compare(List<Literal> first, List<Literal> second) {
    int order = 0;
    for (int i = 0; i < first.size() && order == 0; i++) {
      Literal left = first.get(i);
      Literal right = second.get(i);
      order =
          left.isNull() || right.isNull()
              ? Boolean.compare(left.isNull(), right.isNull())
              : QuickCheck.compare(left, right);
    }
    return order;
  }

  /** The same rows in the opposite order. */
  World reversed() {
    Draft draft = new Draft(this);
    tables.keySet().forEach(table -> Collections.reverse(draft.rows(table)));
    return draft.finish();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof World
        && hash == ((World) other).hash
        && tables.equals(((World) other).tables);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return tables.toString();
  }
}
