package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Clause;
import dev.surety.core.facts.Facts;
import dev.surety.core.facts.RelationFacts;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.DuckDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import javax.annotation.Nullable;
import org.junit.jupiter.api.Test;

/** Holds the facts of random queries against the rows that DuckDB gives for them. */
final class RandomFactsTest {
  private static final List<String> NAMES = List.of("a", "b", "c");
  private static final List<List<Integer>> SUBSETS =
      List.of(
          List.of(0),
          List.of(1),
          List.of(2),
          List.of(0, 1),
          List.of(0, 2),
          List.of(1, 2),
          List.of(0, 1, 2));

  private final Pipeline pipeline = RandomTables.pipeline();
  private final Table subject = pipeline.sql().table("r");
  private final Map<String, Predicate<List<Integer>>> conditions = conditions();
  private final Map<String, Clause> clauses = new HashMap<>();
  private int provedOfRows;

  @Test
  void noFactIsFalse() throws SQLException {
    assertThat(failures(1, 150)).isEmpty();
    assertThat(provedOfRows).isGreaterThan(5_000);
  }

  List<String> failures(long firstSeed, int count) throws SQLException {
    List<String> failures = new ArrayList<>();
    try (Connection connection = DuckDb.open(Map.of("threads", "1"))) {
      List<RandomTables> databases = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        databases.add(new RandomTables(connection, "s" + i, new Random(firstSeed * 31 + i)));
      }
      for (long seed = firstSeed; seed < firstSeed + count; seed++) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        String query = RandomQueries.next(random);
        Map<String, Check> proved = proved(pipeline.query(query), random);
        Collections.shuffle(databases, random);
        for (RandomTables data : databases.subList(0, 3)) {
          List<List<Integer>> rows = data.run(query);
          provedOfRows += rows.isEmpty() ? 0 : proved.size();
          proved.entrySet().stream()
              .filter(claim -> !claim.getValue().holds(rows, data))
              .findFirst()
              .ifPresent(
                  claim ->
                      failures.add(claim.getKey() + " of " + query + " on " + data + ": " + rows));
        }
      }
    }
    return failures;
  }

  /** The claims that are proved of the plan, and of the rows that meet a few conditions. */
  private Map<String, Check> proved(Rel plan, Random random) {
    Facts facts = new Facts(pipeline);
    Map<String, Check> proved = new LinkedHashMap<>(reported(plan, facts.of(plan)));
    List<String> wheres = new ArrayList<>(conditions.keySet());
    Collections.shuffle(wheres, random);
    for (String where : Lists.concat(List.of("TRUE"), wheres.subList(0, 3))) {
      Predicate<List<Integer>> keep = conditions.getOrDefault(where, row -> true);
      claims()
          .forEach(
              (text, check) -> {
                Clause clause =
                    clauses.computeIfAbsent(
                        text + " where " + where, each -> pipeline.sql().clause(subject, each));
                if (facts.proves(clause, subject, plan)) {
                  proved.put(
                      clause.text(), (rows, data) -> check.holds(Lists.filter(rows, keep), data));
                }
              });
    }
    return proved;
  }

  private static Map<String, Check> reported(Rel plan, RelationFacts facts) {
    Map<String, Check> checks = new LinkedHashMap<>();
    List<Column> columns = plan.columns();
    checks.put(
        facts.minRows() + " to " + facts.maxRows() + " rows",
        (rows, data) -> facts.minRows() <= rows.size() && rows.size() <= facts.maxRows());
    for (int i = 0; i < columns.size(); i++) {
      int at = i;
      ValueSet set = facts.values(columns.get(i));
      checks.put(NAMES.get(i) + " in " + set, every(row -> set.contains(literal(row.get(at)))));
      for (List<Integer> from : SUBSETS) {
        if (facts.determines(Lists.map(from, columns::get), columns.get(i))) {
          checks.put(
              from + " determines " + i,
              (rows, data) ->
                  distinct(rows, from) == distinct(rows, Lists.concat(from, List.of(at))));
        }
      }
    }
    facts.keys().forEach(key -> checks.put("key " + key, unique(Lists.map(key, columns::indexOf))));
    return checks;
  }

  private Map<String, Check> claims() {
    Map<String, Check> claims = new LinkedHashMap<>();
    conditions.forEach((text, condition) -> claims.put(text, every(condition)));
    for (List<Integer> key : SUBSETS) {
      claims.put("unique(" + String.join(", ", Lists.map(key, NAMES::get)) + ")", unique(key));
    }
    for (int limit : List.of(0, 1, 2, 5)) {
      claims.put("max_rows(" + limit + ")", (rows, data) -> rows.size() <= limit);
    }
    for (String table : List.of("p", "q", "r", "m")) {
      claims.put(
          "same_count(" + table + ")", (rows, data) -> rows.size() == data.rows(table).size());
      for (int i = 0; i < NAMES.size(); i++) {
        claims.put(NAMES.get(i) + " references " + table + "(a)", references(List.of(i), table));
      }
      claims.put("(a, b) references " + table + "(a, b)", references(List.of(0, 1), table));
    }
    return claims;
  }

  private static Map<String, Predicate<List<Integer>>> conditions() {
    Map<String, Predicate<List<Integer>>> all = new LinkedHashMap<>();
    for (int i = 0; i < NAMES.size(); i++) {
      int at = i;
      int next = (i + 1) % NAMES.size();
      String name = NAMES.get(i);
      all.put(name + " IS NULL", row -> row.get(at) == null);
      all.put(name + " IS NOT NULL", row -> row.get(at) != null);
      all.put(name + " = 1", row -> Objects.equals(row.get(at), 1));
      all.put(name + " > 0", row -> isOrdered(1, row.get(at)));
      all.put(name + " <= " + NAMES.get(next), row -> isOrdered(row.get(at), row.get(next)));
      all.put(name + " >= " + NAMES.get(next), row -> isOrdered(row.get(next), row.get(at)));
    }
    return all;
  }

  private static boolean isOrdered(@Nullable Integer low, @Nullable Integer high) {
    return low != null && high != null && low <= high;
  }

  private static Check every(Predicate<List<Integer>> condition) {
    return (rows, data) -> rows.stream().allMatch(condition);
  }

  private static Check unique(List<Integer> key) {
    return (rows, data) -> distinct(rows, key) == rows.size();
  }

  private static Check references(List<Integer> key, String table) {
    return (rows, data) ->
        rows.stream()
            .map(row -> Lists.map(key, row::get))
            .filter(values -> !values.contains(null))
            .allMatch(
                values ->
                    Lists.map(data.rows(table), row -> row.subList(0, key.size()))
                        .contains(values));
  }

  private static long distinct(List<List<Integer>> rows, List<Integer> columns) {
    return rows.stream().map(row -> Lists.map(columns, row::get)).distinct().count();
  }

  private static Literal literal(@Nullable Integer value) {
    return value == null ? Literal.nullOf(Type.INTEGER) : Literal.of(Type.INTEGER, value);
  }

  private interface Check {
    boolean holds(List<List<Integer>> rows, RandomTables data);
  }
}
