package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import javax.annotation.Nullable;

/** A clause: its text, and a search for the rows that break it that owes nothing to Surety. */
final class Claim {
  final String text;

  /** The other table that it names, if any. */
  @Nullable final String target;

  private final Search search;

  private Claim(String text, @Nullable String target, Search search) {
    this.text = text;
    this.target = target;
    this.search = search;
  }

  static Claim always(Condition condition) {
    return new Claim(
        condition.sql, null, (rows, tables) -> Lists.filter(rows, row -> !condition.isTrue(row)));
  }

  static Claim unique(List<Operand> key) {
    return new Claim(
        "unique(" + Operand.list(key) + ")",
        null,
        (rows, tables) -> {
          Set<List<Object>> seen = new HashSet<>();
          return Lists.filter(rows, row -> !seen.add(Operand.on(key, row)));
        });
  }

  static Claim references(List<Operand> key, String target, List<Operand> targetKey) {
    return new Claim(
        "(" + Operand.list(key) + ") references " + target + "(" + Operand.list(targetKey) + ")",
        target,
        (rows, tables) -> {
          Set<List<Object>> present =
              new HashSet<>(Lists.map(tables.apply(target), row -> Operand.on(targetKey, row)));
          return Lists.filter(
              rows,
              row ->
                  !Operand.on(key, row).contains(null) && !present.contains(Operand.on(key, row)));
        });
  }

  static Claim disjoint(Operand low, Operand high, List<Operand> key) {
    return new Claim(
        "disjoint("
            + low.sql
            + ", "
            + high.sql
            + ")"
            + (key.isEmpty() ? "" : " by (" + Operand.list(key) + ")"),
        null,
        (rows, tables) -> {
          BiPredicate<List<Object>, List<Object>> startsBeforeEnd =
              (one, other) ->
                  high.on(other) == null
                      || Cells.compare(
                              Objects.requireNonNull(low.on(one)),
                              Objects.requireNonNull(high.on(other)))
                          < 0;
          Map<List<Object>, List<List<Object>>> taken = new HashMap<>();
          return Lists.filter(
              rows,
              row -> {
                if (low.on(row) == null || !startsBeforeEnd.test(row, row)) {
                  return low.on(row) == null;
                }
                List<List<Object>> others =
                    taken.computeIfAbsent(Operand.on(key, row), unused -> new ArrayList<>());
                return others.stream()
                        .anyMatch(
                            other ->
                                startsBeforeEnd.test(row, other)
                                    && startsBeforeEnd.test(other, row))
                    || !others.add(row);
              });
        });
  }

  static Claim maxRows(int most) {
    return new Claim(
        "max_rows(" + most + ")",
        null,
        (rows, tables) -> rows.subList(Math.min(most, rows.size()), rows.size()));
  }

  /** It is broken by the rows that the longer table has to spare. */
  static Claim sameCount(String target) {
    return new Claim(
        "same_count(" + target + ")",
        target,
        (rows, tables) -> {
          List<List<Object>> others = tables.apply(target);
          return rows.size() > others.size()
              ? rows.subList(others.size(), rows.size())
              : others.subList(rows.size(), others.size());
        });
  }

  Claim where(Condition condition) {
    return condition == Condition.TRUE
        ? this
        : new Claim(
            text + " where " + condition.sql,
            target,
            (rows, tables) -> breaking(Lists.filter(rows, condition::isTrue), tables));
  }

  /** The rows without which it would hold, given the rows of other tables by name. */
  List<List<Object>> breaking(
      List<List<Object>> rows, Function<String, List<List<Object>>> tables) {
    return search.breaking(rows, tables);
  }

  @Override
  public String toString() {
    return text;
  }

  private interface Search {
    List<List<Object>> breaking(
        List<List<Object>> rows, Function<String, List<List<Object>>> tables);
  }
}
