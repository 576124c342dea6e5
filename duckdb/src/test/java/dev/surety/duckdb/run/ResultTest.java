package dev.surety.duckdb.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.core.engine.Result;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ResultTest {
  static Stream<Arguments> cells() {
    return Stream.of(
        arguments("BOOLEAN", "true", true),
        arguments("TINYINT", "-128", (byte) -128),
        arguments("UTINYINT", "255", (short) 255),
        arguments("UINTEGER", "4294967295", 4294967295L),
        arguments("UBIGINT", "18446744073709551615", new BigInteger("18446744073709551615")),
        arguments("HUGEINT", Type.HUGEINT.min().toString(), Type.HUGEINT.min().toBigInteger()),
        arguments("UHUGEINT", Type.UHUGEINT.max().toString(), Type.UHUGEINT.max().toBigInteger()),
        arguments("DECIMAL(38,2)", "-1.50", new BigDecimal("-1.50")),
        arguments("BIGINT", "-1", -1L),
        arguments("DECIMAL(2,2)", "-.05", new BigDecimal("-0.05")),
        arguments("DOUBLE", "-inf", Double.NEGATIVE_INFINITY),
        arguments("DOUBLE", "5e-324", Double.MIN_VALUE),
        arguments("FLOAT", "nan", Float.NaN),
        arguments("VARCHAR", "", ""),
        arguments("FLOAT", "0.1", 0.1f),
        arguments("DOUBLE", "-0.0", -0.0),
        arguments("VARCHAR", "\u00e9 \ud83d\ude00", "\u00e9 \ud83d\ude00"),
        arguments("DATE", "1582-10-10", LocalDate.of(1582, 10, 10)),
        arguments("DATE", "infinity", LocalDate.ofEpochDay(Integer.MAX_VALUE)),
        arguments(
            "TIMESTAMP", "1969-12-31 23:59:59.5", LocalDateTime.parse("1969-12-31T23:59:59.5")),
        arguments(
            "TIMESTAMP WITH TIME ZONE",
            "2022-03-27 02:30:00+00",
            OffsetDateTime.parse("2022-03-27T02:30Z")),
        arguments("INTERVAL", "1 month 2 days", Period.of(0, 1, 2)),
        arguments("INTERVAL", "1 month 01:00:00", "1 month 01:00:00"),
        arguments("TIME", "24:00:00", "24:00:00"),
        arguments("INTEGER[]", "[1, NULL]", "[1, NULL]"));
  }

  @ParameterizedTest
  @MethodSource("cells")
  void givesEachValueAsTextAndInJava(String type, String text, Object value) {
    Table table = new Table("t", List.of(new Column("x", Type.named(type))));
    try (Tables tables = new Tables(Map.of(table, "VALUES ('" + text + "'), (NULL)"))) {
      Result result = tables.workspace().result(table);

      assertThat(result.text()).containsExactly(List.of(text), Collections.singletonList(null));
      assertThat(result.values()).containsExactly(List.of(value), Collections.singletonList(null));
    }
  }

  @Test
  void cellsKeepTheirBounds() {
    Table table =
        new Table(
            "t", Lists.map(List.of("a", "b", "c", "d"), name -> new Column(name, Type.VARCHAR)));
    try (Tables tables =
        new Tables(Map.of(table, "VALUES ('1:\u00e9', NULL, chr(0), repeat(':', 12))"))) {
      assertThat(tables.workspace().result(table).text())
          .containsExactly(Arrays.asList("1:\u00e9", null, "\0", ":".repeat(12)));
    }
  }

  @Test
  void aLargeResultKeepsItsOrder() {
    Table table = new Table("t", List.of(new Column("x", Type.BIGINT)));
    Scan scan = Scan.of(table);
    Table sorted = new Table("sorted", scan.columns());
    SortKey descending = new SortKey(scan.columns().get(0), true, false);
    try (Tables tables = new Tables(Map.of(table, "FROM range(300000)"))) {
      tables.workspace().store(sorted, new Sort(scan, List.of(descending), 0, null, Expr.NOWHERE));
      Result result = tables.workspace().result(sorted);

      assertThat(result.count()).isEqualTo(300_000);
      assertThat(result.values().mapToLong(row -> (Long) row.get(0)).toArray())
          .isEqualTo(IntStream.range(0, 300_000).mapToLong(i -> 299_999 - i).toArray());
    }
  }
}
