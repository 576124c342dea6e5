package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Version;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MemorySourceTest {
  private final MemorySource numbers = Sources.memory("t", Schema.of("x BIGINT"));

  private static List<List<Object>> rows(Object... cells) {
    return Lists.map(Arrays.asList(cells), Collections::singletonList);
  }

  @Test
  void aDifferenceIsNet() {
    numbers.apply(Changes.insert(rows(1, 2, 2, null)));
    Version first = Pinned.version(numbers.node());
    numbers.apply(Changes.delete(rows(1, 2)).andInsert(rows(3, 4, 4)));
    numbers.apply(Changes.insert(List.of(Map.of("x", 1))).andDelete(rows(3, null)));

    try (Pinned now = new Pinned(numbers.node())) {
      assertThat(now.since(first)).containsExactly("+4", "+4", "-2", "-NULL");
      assertThat(now.rows()).containsExactly("1", "2", "4", "4");
      assertThat(now.snapshot.commitsSince(first)).hasValue(2);
      assertThat(now.snapshot.maxRows()).hasValue(4);
    }
  }

  @Test
  void aSnapshotOutlastsLaterChangesAndTheHistory() {
    numbers.apply(Changes.insert(rows(-1)));
    try (Pinned early = new Pinned(numbers.node())) {
      List<List<Object>> many = rows(IntStream.range(0, 60_000).boxed().toArray());
      numbers.apply(Changes.insert(many).andDelete(rows(-1)));
      Version recent = Pinned.version(numbers.node());
      numbers.apply(Changes.insert(rows(-2)));
      assertThat(Pinned.since(numbers.node(), recent)).containsExactly("+-2");
      numbers.apply(Changes.delete(many));

      assertThat(early.rows()).containsExactly("-1");
      assertThat(Pinned.since(numbers.node(), early.snapshot.version()))
          .containsExactly("its history no longer reaches version 1");
    }
  }

  @Test
  void aDeleteOfARowThatIsNotThereChangesNothing() {
    numbers.apply(Changes.insert(rows(1)));
    Version before = Pinned.version(numbers.node());

    for (Changes bad :
        List.of(
            Changes.insert(rows(2)).andDelete(rows(1, 1)),
            Changes.delete(rows(5)).andInsert(rows(5)),
            Changes.insert(rows(2)).andInsert(List.of(List.of(1, 2))))) {
      assertThatThrownBy(() -> numbers.apply(bad)).isInstanceOf(BadInputException.class);
    }
    assertThat(Pinned.version(numbers.node())).isEqualTo(before);
    assertThat(numbers.node().rows()).hasSize(1);
  }

  static Stream<Arguments> spellings() {
    return Stream.of(
        arguments("BIGINT", List.of(1, 1L, "1", "01", 1.0, new BigDecimal("1.00")), 2),
        arguments("DECIMAL(2,2)", List.of("0.50", ".5", 0.5, new BigDecimal("0.500")), "0.05"),
        arguments("DOUBLE", List.of(0.0, 0, "0", "0e0"), -0.0),
        arguments("DOUBLE", List.of(-0.0, "-0.0", -0.0f), 0.0),
        arguments("DOUBLE", List.of(Double.NaN, "nan", "NaN"), "inf"),
        arguments("FLOAT", List.of(0.1f, "0.1", new BigDecimal("0.1")), 0.2f),
        arguments("BOOLEAN", List.of(true, "true", "t"), false),
        arguments("VARCHAR", List.of("a", 'a'), "a "),
        arguments("DATE", List.of(LocalDate.of(2022, 1, 2), "2022-01-02"), "2022-02-01"),
        arguments(
            "TIMESTAMP",
            List.of(LocalDateTime.of(2022, 1, 2, 3, 4), "2022-01-02 03:04:00"),
            "2022-01-02 03:04:00.000001"),
        arguments(
            "TIMESTAMPTZ",
            List.of(Instant.EPOCH, "1970-01-01 01:00:00+01", "1970-01-01 00:00:00"),
            "1970-01-01 01:00:00"),
        arguments("TIME", List.of(LocalTime.of(3, 4), "3:04"), "03:04:01"),
        arguments("INTERVAL", List.of(Period.ofMonths(1), "1 month"), "30 days"),
        arguments("INTERVAL", List.of(Period.ZERO, Duration.ZERO), "1 hour"),
        arguments(
            "UUID",
            List.of(new UUID(0, 10), "00000000-0000-0000-0000-00000000000A"),
            new UUID(0, 1)),
        arguments("BLOB", List.of(new byte[] {65, 0}, "A\\x00"), "A"),
        arguments("VARCHAR[]", List.of("['a, b', NULL]", "[\"a, b\",NULL]"), "[a, b, NULL]"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void aRowIsDeletedByAnySpellingOfItsValues(String type, List<?> same, Object other) {
    Schema schema = Schema.of("x " + type);
    MemorySource source = Sources.memory("t", schema);
    source.apply(Changes.insert(rows(same.toArray())));
    try (Pinned kept = new Pinned(source.node());
        Pinned plain = new Pinned(Sources.rows("t", schema, rows(same.toArray())))) {
      assertThat(kept.rows()).isEqualTo(plain.rows());
    }
    assertThatThrownBy(() -> source.apply(Changes.delete(rows(other))))
        .hasMessageContaining("is not there");

    source.apply(Changes.delete(rows(Collections.nCopies(same.size(), same.get(0)).toArray())));

    try (Pinned emptied = new Pinned(source.node())) {
      assertThat(emptied.rows()).isEmpty();
    }
  }

  static Stream<Arguments> misfits() {
    return Stream.of(
        arguments("BIGINT", "1", "1.5"),
        arguments("BIGINT", "1", true),
        arguments("BIGINT", "1", new byte[] {1}),
        arguments("TINYINT", "1", 300),
        arguments("DATE", "2022-01-02", "2022-01-02 garbage"),
        arguments("INTEGER[]", "[1]", "[1, x]"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void deletingABadRowMendsTheSource(String type, String good, Object bad) {
    MemorySource source = Sources.memory("t", Schema.of("x " + type));
    Version empty = Pinned.version(source.node());
    source.apply(Changes.insert(rows(good, bad)));
    assertThatThrownBy(source.node()::rows).isInstanceOf(PreconditionException.class);

    source.apply(Changes.delete(rows(bad)));

    assertThat(Pinned.since(source.node(), empty)).containsExactly("+" + good);
  }

  @Test
  void changesKeepTheirOwnRows() {
    List<Object> row = new ArrayList<>(List.of(1));
    Changes changes = Changes.insert(List.of(row));
    row.set(0, 2);
    numbers.apply(changes);

    assertThat(numbers.node().rows().get(0).toMap()).containsEntry("x", 1L);
  }

  @Test
  void eachApplyIsSeenWholeOrNotAtAll() {
    List<Integer> sizes =
        IntStream.rangeClosed(1, 20)
            .parallel()
            .mapToObj(
                i -> {
                  numbers.apply(Changes.insert(rows(i)).andInsert(rows(-i)));
                  try (Pinned now = new Pinned(numbers.node())) {
                    return now.rows().size();
                  }
                })
            .collect(Collectors.toList());

    assertThat(sizes).allMatch(size -> size % 2 == 0).contains(40);
  }

  @Test
  void fixedRowsHaveOneVersionOfTheirOwn() {
    Node fixed = Sources.rows("t", Schema.of("x BIGINT"), rows(1));
    Version version = Pinned.version(fixed);

    assertThat(Pinned.version(fixed)).isEqualTo(version);
    assertThat(Pinned.since(Sources.rows("t", Schema.of("x BIGINT"), rows(2)), version))
        .containsExactly("its rows in memory are not those that were last read");
    assertThat(Pinned.since(numbers.node(), version))
        .containsExactly("its rows in memory are not those that were last read");
  }
}
