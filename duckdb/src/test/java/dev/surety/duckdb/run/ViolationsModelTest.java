package dev.surety.duckdb.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.References;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.rewrite.Violations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.annotation.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the plans of the clauses on several rows against their definitions, on random tables. */
class ViolationsModelTest {
  private final Column id = new Column("id", Type.INTEGER);
  private final Column key = new Column("k", Type.INTEGER);
  private final Column low = new Column("lo", Type.INTEGER);
  private final Column high = new Column("hi", Type.INTEGER);
  private final Table table = new Table("t", List.of(id, key, low, high));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void findsExactlyTheOffenders(int seed) {
    Random random = new Random(seed);
    List<Integer[]> rows = new ArrayList<>();
    for (int i = 0; i < 30 * seed; i++) {
      rows.add(new Integer[] {i, pick(random, 12 * seed), pick(random, 6), pick(random, 7)});
    }
    String values =
        String.join(
            ", ", Lists.map(rows, row -> Arrays.toString(row).replace('[', '(').replace(']', ')')));
    Expr where = Exprs.compare("<>", high, Literal.of(Type.INTEGER, 3));
    List<Integer[]> scoped = Lists.filter(rows, row -> row[3] != null && row[3] != 3);

    try (Tables tables = new Tables(Map.of(table, "VALUES " + values))) {
      for (List<Integer[]> seen : List.of(rows, scoped)) {
        Expr scope = seen == rows ? Literal.TRUE : where;
        assertOffenders(
            tables,
            new Unique("unique", scope, List.of(key, low)),
            seen,
            a -> seen.stream().anyMatch(b -> isTwin(a, b) && Objects.equals(a[2], b[2])));
        assertOffenders(
            tables,
            new Disjoint("disjoint", scope, low, high, List.of(key)),
            seen,
            a -> a[2] == null || seen.stream().anyMatch(b -> isTwin(a, b) && shareAPoint(a, b)));
        assertOffenders(
            tables,
            new References("references", scope, List.of(key, low), table, List.of(key, high)),
            seen,
            a ->
                a[1] != null
                    && a[2] != null
                    && rows.stream().noneMatch(b -> a[1].equals(b[1]) && a[2].equals(b[3])));
      }
    }
  }

  private void assertOffenders(
      Tables tables, Clause clause, List<Integer[]> rows, Predicate<Integer[]> offends) {
    List<String> expected = Lists.map(Lists.filter(rows, offends), row -> row[0].toString());
    Scan scan = Scan.of(table);
    Rel computed =
        new Project(scan, Lists.map(scan.columns(), column -> Assignment.named("c", column)));
    for (Rel subject : List.of(Scan.of(table), computed)) {
      assertThat(
              Lists.<String, String>map(
                  tables.rows(Violations.of(clause, table, subject)),
                  row -> row.replaceAll("\\|.*", "")))
          .as(clause + " where " + clause.where())
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private static boolean isTwin(Integer[] a, Integer[] b) {
    return a != b && Objects.equals(a[1], b[1]);
  }

  private static boolean shareAPoint(Integer[] a, Integer[] b) {
    return IntStream.range(0, 9).anyMatch(point -> holds(a, point) && holds(b, point));
  }

  private static boolean holds(Integer[] row, int point) {
    return row[2] != null && row[2] <= point && (row[3] == null || point < row[3]);
  }

  @Nullable
  private static Integer pick(Random random, int bound) {
    return random.nextInt(8) == 0 ? null : random.nextInt(bound);
  }
}
