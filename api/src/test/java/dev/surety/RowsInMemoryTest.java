package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.core.plan.Lists;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RowsInMemoryTest {
  private static final Schema PAIR = Schema.of("id BIGINT NOT NULL", "name VARCHAR");

  private static Node column(String type, Object... values) {
    return Sources.rows(
        "t", Schema.of("x " + type), Lists.map(Arrays.asList(values), Collections::singletonList));
  }

  static Stream<Arguments> exact() {
    return Stream.of(
        values("BOOLEAN", true, false),
        values("TINYINT", Byte.MIN_VALUE, Byte.MAX_VALUE),
        values("BIGINT", Long.MIN_VALUE, Long.MAX_VALUE),
        values(
            "HUGEINT",
            BigInteger.TWO.pow(127).negate(),
            BigInteger.TWO.pow(127).subtract(BigInteger.ONE)),
        values(
            "DECIMAL(38,10)",
            new BigDecimal("-9999999999999999999999999999.9999999999"),
            new BigDecimal("0E-10"),
            new BigDecimal("1E-10")),
        values(
            "DOUBLE",
            0.0,
            -0.0,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            0.1 + 0.2),
        values(
            "FLOAT",
            -0.0f,
            Float.NaN,
            Float.POSITIVE_INFINITY,
            Float.MIN_VALUE,
            Float.MAX_VALUE,
            0.1f),
        values("VARCHAR", "", " NULL ", "a\0b", "'); --", "\u00e9\ud83d\ude00".repeat(9)),
        values(
            "DATE", LocalDate.of(1, 1, 1), LocalDate.of(1582, 10, 10), LocalDate.of(9999, 12, 31)),
        values(
            "TIMESTAMP",
            LocalDateTime.parse("0001-01-01T00:00"),
            LocalDateTime.parse("1969-12-31T23:59:59.999999")),
        values("TIMESTAMP_NS", LocalDateTime.parse("2022-03-13T02:30:00.000000001")),
        values(
            "TIMESTAMPTZ",
            OffsetDateTime.parse("1582-10-10T00:00Z"),
            OffsetDateTime.parse("2022-11-06T06:30:00.000001Z")),
        values("TIME", LocalTime.MIDNIGHT, LocalTime.parse("23:59:59.999999")),
        values("TIMETZ", OffsetTime.parse("01:02Z"), OffsetTime.parse("01:02:03.5-05:30")),
        values(
            "INTERVAL",
            Duration.ZERO,
            Duration.ofNanos(-1000),
            Duration.ofHours(100_000),
            Period.of(-1, -2, 3),
            Period.ofDays(1),
            "1 day 01:00:00"),
        values("UUID", new UUID(-1, 2)),
        values("INTEGER[]", "[1, NULL]"));
  }

  private static Arguments values(String type, Object... values) {
    return arguments(type, Lists.concat(Arrays.asList(values), Collections.singletonList(null)));
  }

  @ParameterizedTest
  @MethodSource("exact")
  void valuesComeOutAsTheyWentIn(String type, List<Object> values) {
    assertThat(Lists.map(column(type, values.toArray()).rows(), row -> row.get(0)))
        .isEqualTo(values);
  }

  static Stream<Arguments> converted() {
    return Stream.of(
        arguments("BIGINT", 7, 7L),
        arguments("BIGINT", new BigDecimal("7.00"), 7L),
        arguments("BIGINT", 0x1p62, 1L << 62),
        arguments("DOUBLE", 1L << 62, 0x1p62),
        arguments("DOUBLE", 0.1f, (double) 0.1f),
        arguments("FLOAT", new BigDecimal("0.1"), 0.1f),
        arguments("DECIMAL(4,2)", 19.99, new BigDecimal("19.99")),
        arguments("DATE", "2022-01-31", LocalDate.of(2022, 1, 31)),
        arguments(
            "TIMESTAMPTZ",
            OffsetDateTime.parse("2022-01-01T05:00+05:00"),
            OffsetDateTime.parse("2022-01-01T00:00Z")),
        arguments("BLOB", new byte[] {-1, 'a'}, "\\xFFa"));
  }

  @ParameterizedTest
  @MethodSource("converted")
  void takesAnotherClassThatLosesNothing(String type, Object in, Object out) {
    assertThat(column(type, in).rows().get(0).get("x")).isEqualTo(out);
  }

  static Stream<Arguments> misfits() {
    return Stream.of(
        arguments("TINYINT", 128, "out of range"),
        arguments("BIGINT", 1.5, "not a whole number"),
        arguments("BIGINT", Double.NaN, "only FLOAT and DOUBLE"),
        arguments("BIGINT", -0.0, "only FLOAT and DOUBLE"),
        arguments("BIGINT", new BigDecimal("1e999999999"), "out of range"),
        arguments("BIGINT", true, "java.lang.Boolean"),
        arguments("BOOLEAN", 1, "java.lang.Integer"),
        arguments("VARCHAR", 1, "java.lang.Integer"),
        arguments("VARCHAR", "\ud83d", "surrogate"),
        arguments("DECIMAL(4,2)", new BigDecimal("1.234"), "more decimal places"),
        arguments("DECIMAL(4,2)", 0.1 + 0.2, "more decimal places"),
        arguments("DOUBLE", (1L << 53) + 1, "DOUBLE would round"),
        arguments("FLOAT", 0.1, "FLOAT would round"),
        arguments("DATE", LocalDate.of(10_000, 1, 1), "years 1 to 9999"),
        arguments("DATE", "31/01/2022", "not a value of type DATE"),
        arguments("DATE", java.sql.Date.valueOf("2022-01-31"), "java.time"),
        arguments(
            "TIMESTAMP", LocalDateTime.parse("2022-01-01T00:00:00.000000001"), "more precise"),
        arguments("TIMESTAMP", Instant.EPOCH, "java.time.Instant"),
        arguments("TIMESTAMPTZ", Instant.ofEpochSecond(0, 1), "more precise"),
        arguments("TIME", LocalTime.ofNanoOfDay(1), "not a value of type TIME"),
        arguments("INTERVAL", Duration.ofNanos(1), "more precise"),
        arguments("INTERVAL", "00:00:00.0000001", "not a value"),
        arguments("TIMETZ", "00:00:00.0000001+01", "not a value"),
        arguments("INTEGER[]", "[a]", "Could not convert"),
        arguments("INTEGER[]", "[1.5]", "not a value"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void refusesWhatItsTypeCannotHold(String type, Object value, String cause) {
    assertThatThrownBy(column(type, Arrays.asList(null, value, null).toArray())::run)
        .isInstanceOf(PreconditionException.class)
        .hasMessageContainingAll("t, row 2: x is", cause);
  }

  @Test
  void takesEachShapeOfRowAndCopiesIt() {
    List<Object> changing = new ArrayList<>(List.of(1, "a"));
    Node node = Sources.rows("t", PAIR, List.of(changing, new Object[] {2, null}, Map.of("ID", 3)));
    changing.set(0, 9);

    List<Row> rows = node.rows();

    assertThat(rows).hasToString("[{id=1, name=a}, {id=2, name=null}, {id=3, name=null}]");
    assertThat(Sources.rows("t", PAIR, rows).rows()).isEqualTo(rows);
    assertThat(Sources.rows("t", PAIR, List.of()).rows()).isEmpty();
  }

  @Test
  void refusesARowOfTheWrongShape() {
    assertThatThrownBy(() -> Sources.rows("t", PAIR, List.of(List.of(1))))
        .hasMessageContaining("t, row 1: there are 1 values for 2 columns");
    assertThatThrownBy(() -> Sources.rows("t", PAIR, List.of(Map.of("nmae", "a"))))
        .hasMessageContainingAll("t, row 1: there is no column nmae", "did you mean name");
    assertThatThrownBy(() -> Sources.rows("t", PAIR, List.of(Map.of("id", 1, "ID", 2))))
        .hasMessageContaining("two values");
    assertThatThrownBy(() -> Sources.rows("t", PAIR, List.of(1)))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void checksNotNullAndPreconditions() {
    assertThatThrownBy(Sources.rows("t", PAIR, List.of(Map.of("name", "a")))::run)
        .hasMessageContaining("t, row 1: id is NULL");
    assertThatThrownBy(column("INT", 1, 1).requires("unique(x)")::run)
        .isInstanceOf(PreconditionException.class);
  }

  @Test
  void findsCellsByNameAndPosition() {
    Row row = Sources.rows("t", PAIR, List.of(List.of(1, "a"))).rows().get(0);

    assertThat(row.get("ID", Long.class)).isEqualTo(1L);
    assertThat(row.get(1, String.class)).isEqualTo("a");
    assertThatThrownBy(() -> row.get("id", Integer.class))
        .hasMessageContaining("id is a java.lang.Long");
    assertThatThrownBy(() -> row.get("nmae")).hasMessageContaining("did you mean name");
  }

  @Test
  void streamsAreIndependentAndNeverEndEarly() {
    Result result = column("INT", 1).pipe("SELECT range AS n FROM range(300000) ORDER BY n").run();
    Iterator<Row> first = result.stream().iterator();

    assertThat(first.next().get("n")).isEqualTo(0L);
    assertThat(result.stream().count()).isEqualTo(300_000);
    assertThat(first.next().get("n")).isEqualTo(1L);
    result.close();
    assertThatThrownBy(first::next).hasMessage("the result is closed");
  }

  @Test
  void closingANodesStreamEndsItsRun() {
    Stream<Row> stream = column("INT", 1, 2).stream();
    Iterator<Row> rows = stream.iterator();

    assertThat(rows.next().get(0)).isEqualTo(1);
    stream.close();
    assertThatThrownBy(rows::next).hasMessage("the result is closed");
  }
}
