package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each change rule, on every change between small bags. The cases stand side by side in one table,
 * told apart by the column {@code w}, which every query keeps among its keys.
 */
class ChangeRulesTest {
  private static final Schema COLUMNS = Schema.of("w INTEGER NOT NULL", "k INTEGER", "v INTEGER");

  /** Every bag of up to three of these is a case: 56 bags, and 3,136 changes. */
  private static final List<List<Integer>> ROWS =
      List.of(row(1, 1), row(1, -1), row(1, 0), row(1, null), row(null, 1));

  /** On each side of a join, every bag of up to two of these: 10,000 changes in all. */
  private static final List<List<Integer>> JOINED = List.of(row(1, 1), row(1, 2), row(null, 1));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT * FROM a WHERE v > 0 |",
        "SELECT w, k IS NULL AS n FROM a |",
        "SELECT w, unnest([k, v]) AS x FROM a |",
        "SELECT w, k FROM a UNION ALL SELECT w, v FROM a |",
        "SELECT DISTINCT w, k FROM a | touched groups",
        "SELECT w, k, count(*) AS n, sum(v) AS s FROM a GROUP BY ALL | addition",
        "SELECT w, k, sum(v) AS s FROM a GROUP BY ALL | addition",
        "SELECT w, count(v) AS n, count(*) FILTER (k = 1) AS m FROM a GROUP BY ALL | addition",
        "SELECT w, sum(v) FILTER (k = 1) AS s, sum(v * 0.5) AS d FROM a GROUP BY ALL | addition",
        "SELECT w, min(v) AS low, max(v) AS high FROM a GROUP BY ALL | addition",
        "SELECT w, v IS NULL AS n, min(k) AS low, count(*) AS c FROM a GROUP BY ALL | addition",
        "SELECT w, count(*)::HUGEINT AS n, count(*) > 1 AS many FROM a GROUP BY ALL | addition",
        "SELECT w, count(*) > 1 AS many FROM a GROUP BY ALL | touched groups",
        "SELECT w, count(*) AS n FROM a GROUP BY w, k | touched groups",
        "SELECT w, k, count(*) AS n FROM a GROUP BY ALL HAVING count(*) > 1 | touched groups",
        "SELECT w, count(DISTINCT v) AS n, median(v) AS m FROM a GROUP BY ALL | touched groups",
        "SELECT w, max(n) AS n FROM (SELECT w, k, count(*) AS n FROM a GROUP BY ALL) GROUP BY w | addition",
        "SELECT *, rank() OVER (PARTITION BY w, k ORDER BY v) AS r FROM a | touched partitions",
        "SELECT w, sum(v) OVER (PARTITION BY w, k IS NULL) AS s FROM a | touched partitions",
        "SELECT * FROM a QUALIFY row_number() OVER (PARTITION BY w ORDER BY k, v) = 1 | touched partitions",
        "SELECT w, k FROM a EXCEPT ALL SELECT w, v FROM a | touched groups",
        "SELECT w, k FROM a INTERSECT SELECT w, v FROM a | touched groups",
        "SELECT x.w, x.v, y.k FROM a x JOIN a y ON x.w = y.w AND x.k = y.v | joined"
      })
  void followsEveryChangeOfOneTable(String sql, String rule) {
    List<List<List<Integer>>> bags = bags(ROWS, 3);
    Cases a = new Cases("a");
    for (List<List<Integer>> before : bags) {
      bags.forEach(after -> a.add(before, after));
    }

    SinkReport report = refreshed(a.source.node().pipe(sql), a);

    assertThat(String.join("; ", report.notes())).contains(rule == null ? "" : rule);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a.*, b.v AS u FROM a JOIN b ON a.w = b.w AND a.k = b.k",
        "SELECT a.*, b.v AS u FROM a, b WHERE a.w = b.w AND a.k IS NOT DISTINCT FROM b.k AND a.v <= b.v",
        "SELECT a.*, b.v AS u FROM a JOIN b ON a.w <= b.w AND a.w >= b.w",
        "SELECT a.*, b.v AS u FROM a LEFT JOIN b ON a.w = b.w AND a.k = b.k AND a.v <= b.v",
        "SELECT a.*, b.v AS u FROM a LEFT JOIN b ON a.w <= b.w AND a.w >= b.w AND a.v < b.v",
        "SELECT a.*, b.v AS u FROM (SELECT DISTINCT w, k FROM a) a LEFT JOIN b USING (w, k)",
        "SELECT a.*, b.w AS x, b.v AS u FROM a FULL JOIN b ON a.w = b.w AND a.k = b.k AND a.v <= b.v",
        "SELECT * FROM a SEMI JOIN b ON a.w = b.w AND a.k = b.k",
        "SELECT * FROM a ANTI JOIN b ON a.w = b.w AND a.k = b.k AND a.v = b.v",
        "SELECT * FROM a WHERE v > 0 AND w IN (SELECT w FROM b WHERE k = 1)",
        "SELECT * FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.w = a.w AND b.k::BIGINT = a.v)",
        "SELECT a.*, b.v AS u FROM a ASOF LEFT JOIN b ON a.w = b.w AND a.v >= b.v"
      })
  void followsEveryChangeOfTwoTables(String sql) {
    List<List<List<Integer>>> bags = bags(JOINED, 2);
    List<List<List<List<Integer>>>> changes =
        Lists.flatMap(bags, before -> Lists.map(bags, after -> List.of(before, after)));
    List<List<List<List<Integer>>>> none = Lists.map(bags, same -> List.of(same, same));
    // A side that does not change at all is taken by other rules.
    for (int still = 0; still < 3; still++) {
      Cases a = new Cases("a");
      Cases b = new Cases("b");
      for (List<List<List<Integer>>> left : still == 1 ? none : changes) {
        for (List<List<List<Integer>>> right : still == 2 ? none : changes) {
          a.add(left.get(0), left.get(1));
          b.add(right.get(0), right.get(1));
        }
      }
      refreshed(a.source.node().pipe(sql, b.source.node()), a, b);
    }
  }

  @Test
  void keepsATotalOfAllRowsByAddition() {
    List<List<List<Integer>>> bags = bags(List.of(row(1, 1), row(1, 0), row(1, null)), 2);
    MemorySource a = Sources.memory("a", COLUMNS);
    Node total = a.node().pipe("SELECT sum(v) AS s, count(v) AS n, max(v) AS high FROM a");
    total.refresh();
    for (List<List<Integer>> before : bags) {
      for (List<List<Integer>> after : bags) {
        a.apply(Changes.insert(inCase(0, before)));
        total.refresh();
        a.apply(Changes.delete(inCase(0, before)).andInsert(inCase(0, after)));

        assertThat(total.refresh().last().action())
            .isIn(SinkReport.Action.CHANGED, SinkReport.Action.UP_TO_DATE);

        Refreshes.assertEqualsARecompute(total);
        a.apply(Changes.delete(inCase(0, after)));
      }
    }
  }

  private static SinkReport refreshed(Node node, Cases... tables) {
    Stream.of(tables).forEach(table -> table.source.apply(Changes.insert(table.before)));
    node.refresh();
    Stream.of(tables)
        .forEach(table -> table.source.apply(Changes.delete(table.before).andInsert(table.after)));

    SinkReport report = node.refresh().last();

    assertThat(report.action()).as("%s", report).isEqualTo(SinkReport.Action.CHANGED);
    Refreshes.assertEqualsARecompute(node);
    return report;
  }

  /** A source, with the rows of all cases before and after their changes. */
  private static final class Cases {
    final MemorySource source;
    final List<List<Integer>> before = new ArrayList<>();
    final List<List<Integer>> after = new ArrayList<>();
    private int count;

    Cases(String name) {
      this.source = Sources.memory(name, COLUMNS);
    }

    void add(List<List<Integer>> old, List<List<Integer>> fresh) {
      before.addAll(inCase(count, old));
      after.addAll(inCase(count++, fresh));
    }
  }

  private static List<List<Integer>> inCase(int number, List<List<Integer>> rows) {
    return Lists.map(rows, row -> Lists.concat(List.of(number), row));
  }

  private static List<List<List<Integer>>> bags(List<List<Integer>> rows, int size) {
    List<List<List<Integer>>> bags = new ArrayList<>(List.of(List.of()));
    for (int i = 0; i < rows.size() && size > 0; i++) {
      for (List<List<Integer>> rest : bags(rows.subList(i, rows.size()), size - 1)) {
        bags.add(Lists.concat(List.of(rows.get(i)), rest));
      }
    }
    return bags;
  }

  private static List<Integer> row(Integer k, Integer v) {
    return Arrays.asList(k, v);
  }
}
