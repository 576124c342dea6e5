package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.annotation.Nullable;

/** Rows for every source, which meet all the preconditions. */
final class World {
  /** The sizes past which DuckDB changes its way of joining, and starts a second vector. */
  private static final List<Integer> LARGE = List.of(70, 70, 2_200);

  private static final int TINY_WORLDS = 9;
  private static final int TRIES = 20;

  final String name;
  final boolean inParquet;
  private final Map<String, List<List<Object>>> tables;

  private World(String name, boolean inParquet, Map<String, List<List<Object>>> tables) {
    this.name = name;
    this.inParquet = inParquet;
    this.tables = tables;
  }

  /** Mostly tiny worlds, and a few in which one table is large. */
  static List<World> several(List<RandomSource> sources, Dice dice) {
    List<World> worlds = new ArrayList<>();
    for (int i = 0; i < TINY_WORLDS + LARGE.size(); i++) {
      List<Integer> sizes =
          dice.times(sources.size(), () -> dice.oneIn(12) ? dice.below(2) : dice.between(3, 9));
      if (i >= TINY_WORLDS) {
        sizes.set(dice.below(sizes.size()), LARGE.get(i - TINY_WORLDS));
      }
      worlds.add(new World("world" + i, dice.oneIn(8), draw(sources, sizes, i % 3 == 0, dice)));
    }
    return worlds;
  }

  private static Map<String, List<List<Object>>> draw(
      List<RandomSource> sources, List<Integer> sizes, boolean wild, Dice dice) {
    Map<String, List<List<Object>>> tables = new LinkedHashMap<>();
    for (int tries = 0; tries <= TRIES; tries++) {
      tables.clear();
      for (int i = 0; i < sources.size(); i++) {
        // Only same_count can fail here. It is the easier to meet the smaller the tables are.
        int size = tries == TRIES ? 0 : tries == 0 ? sizes.get(i) : dice.between(1, 6);
        tables.put(sources.get(i).table.name(), sources.get(i).rows(size, wild, tables, dice));
      }
      if (sources.stream().allMatch(source -> source.isMetBy(tables))) {
        break;
      }
    }
    return tables;
  }

  /** The same rows in the opposite order. */
  World reversed() {
    Map<String, List<List<Object>>> other = new LinkedHashMap<>();
    tables.forEach(
        (table, rows) -> {
          List<List<Object>> copy = new ArrayList<>(rows);
          Collections.reverse(copy);
          other.put(table, copy);
        });
    return new World(name + "_reversed", false, other);
  }

  boolean has(String table) {
    return tables.containsKey(table);
  }

  List<List<Object>> rows(String table) {
    return Objects.requireNonNull(tables.get(table));
  }

  /** The statements that make a source's table. */
  String statements(RandomSource source) {
    String table = source.table.name();
    List<String> rows =
        Lists.map(
            rows(table), row -> "(" + String.join(", ", Lists.map(row, World::literal)) + ")");
    return "CREATE TABLE "
        + table
        + " ("
        + source.declarations()
        + ");"
        + (rows.isEmpty()
            ? ""
            : " INSERT INTO " + table + " VALUES " + String.join(", ", rows) + ";");
  }

  /** As text, which DuckDB casts to the column's type with nothing in between. */
  private static String literal(@Nullable Object cell) {
    return Cells.sql(
        cell == null ? null : cell instanceof BigDecimal ? Cells.sql(cell) : cell.toString());
  }
}
