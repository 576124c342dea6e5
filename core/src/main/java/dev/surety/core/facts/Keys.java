package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Searches for minimal keys, and for the bounds that keys of few values put on row counts. */
final class Keys {
  private static final int MAX_KEYS = 8;

  /** How many columns the search for further keys may try, in all. */
  private static final int BUDGET = 600;

  /** A key with more values than this gives no bound worth having. */
  private static final long MAX_DOMAIN = Integer.MAX_VALUE;

  private Keys() {}

  /** Some keys of visible columns, from which no column can be left out; the shortest first. */
  static List<List<Column>> minimal(RelationFacts rows) {
    Predicate<Column> helps = rows.closure().helpsToIdentify();
    List<List<Column>> found = new ArrayList<>();
    Deque<List<Column>> pools = new ArrayDeque<>();
    pools.add(Lists.filter(new LinkedHashSet<>(rows.columns), c -> helps.test(rows.row.root(c))));
    int spent = 0;
    while (!pools.isEmpty() && found.size() < MAX_KEYS && spent < BUDGET) {
      List<Column> pool = pools.remove();
      spent++;
      if (!rows.isKey(pool)) {
        continue;
      }
      List<Column> key = shrink(rows, List.of(), pool);
      spent += pool.size();
      if (!found.contains(key)) {
        found.add(key);
      }
      if (spent < BUDGET) {
        key.forEach(column -> pools.add(Lists.filter(pool, other -> !other.equals(column))));
      }
    }
    found.sort(Comparator.comparingInt(List::size));
    return List.copyOf(found);
  }

  /** The most rows that can agree on some expressions, judged by what else a key needs. */
  static long rowsPer(RelationFacts rows, List<? extends Expr> fixed) {
    if (rows.isKey(fixed)) {
      return Math.min(rows.rowBound, 1);
    }
    Map<Column, Long> sizes = new LinkedHashMap<>();
    for (Column column : Lists.filter(rows.own, rows.closure().helpsToIdentify())) {
      long size = Sets.size(rows.values(column));
      if (size <= MAX_DOMAIN) {
        sizes.put(column, size);
      }
    }
    List<Column> pool = new ArrayList<>(sizes.keySet());
    if (pool.isEmpty() || pool.size() > BUDGET || !rows.isKey(Lists.concat(fixed, pool))) {
      return rows.rowBound;
    }
    pool.sort(Comparator.comparing(sizes::get));
    long product = shrink(rows, fixed, pool).stream().map(sizes::get).reduce(1L, Counts::times);
    return Math.min(rows.rowBound, product);
  }

  /** Leaves out what a key can do without: the last columns first, and many at once if it can. */
  private static List<Column> shrink(
      RelationFacts rows, List<? extends Expr> fixed, List<Column> pool) {
    List<Column> key = pool;
    int end = pool.size();
    int stride = 1;
    while (end > 0) {
      int start = Math.max(0, end - stride);
      List<Column> rest = Lists.concat(key.subList(0, start), key.subList(end, key.size()));
      if (rows.isKey(Lists.concat(fixed, rest))) {
        key = rest;
        end = start;
        stride *= 2;
      } else if (stride > 1) {
        stride = 1;
      } else {
        end--;
      }
    }
    return List.copyOf(key);
  }
}
