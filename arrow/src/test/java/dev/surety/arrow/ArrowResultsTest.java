package dev.surety.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.Node;
import dev.surety.OnUnproved;
import dev.surety.PreconditionException;
import dev.surety.Result;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.Transform;
import dev.surety.UnsupportedException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrowResultsTest {
  private final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void nothingIsLeft() {
    assertThat(allocator.getAllocatedMemory()).isZero();
    allocator.close();
  }

  private static Node column(String type, String text) {
    return Sources.rows("t", Schema.of("x " + type), List.of(Map.of("x", text), Map.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "BOOLEAN | true | BOOLEAN",
        "UBIGINT | 18446744073709551615 | UBIGINT",
        "HUGEINT | -99999999999999999999999999999999999999 | DECIMAL(38,0)",
        "UHUGEINT | 99999999999999999999999999999999999999 | DECIMAL(38,0)",
        "DECIMAL(4,2) | -1.50 | DECIMAL(4,2)",
        "DOUBLE | -0.0 | DOUBLE",
        "FLOAT | nan | FLOAT",
        "VARCHAR | more than twelve bytes | VARCHAR",
        "BLOB | \\xFF | BLOB",
        "DATE | 1582-10-10 | DATE",
        "TIME | 23:59:59.999999 | TIME",
        "TIMETZ | 01:02:03+05:30 | VARCHAR",
        "TIMESTAMP_NS | 2022-01-01 00:00:00.000000001 | TIMESTAMP_NS",
        "TIMESTAMPTZ | 2022-11-06 06:30:00+00 | TIMESTAMP WITH TIME ZONE",
        "INTERVAL | 1 month 2 days 00:00:00.000001 | VARCHAR",
        "UUID | ffffffff-0000-0000-0000-000000000001 | VARCHAR",
        "ENUM('BIT', 'it''s') | it's | VARCHAR",
        "BIT | 101 | VARCHAR",
        "HUGEINT[] | [1, NULL] | DECIMAL(38,0)[]",
        "MAP(VARCHAR, INTEGER) | {a=1} | MAP(VARCHAR, INTEGER)",
        "STRUCT(HUGEINT HUGEINT, b DATE) | {'HUGEINT': 1, 'b': NULL} | STRUCT(HUGEINT DECIMAL(38,0), b DATE)"
      })
  void valuesSurviveTheWayOutAndBackIn(String type, String text, String typeBack)
      throws IOException {
    try (ArrowReader reader = ArrowResults.run(column(type, text), allocator)) {
      Node back = ArrowSources.of("back", reader);

      assertThat(back.columns().get(0).type()).isEqualTo(typeBack);
      try (Result result = back.run()) {
        assertThat(result.text()).containsExactly(List.of(text), Collections.singletonList(null));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "HUGEINT, 100000000000000000000000000000000000000",
    "HUGEINT, -170141183460469231731687303715884105728",
    "UHUGEINT, 340282366920938463463374607431768211455",
    "HUGEINT[], [100000000000000000000000000000000000000]"
  })
  void refusesAValueThatArrowWouldChange(String type, String text) {
    assertThatThrownBy(() -> ArrowResults.run(column(type, text), allocator))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("x has the value " + text);
    try (Result result = column(type, text).run()) {
      assertThatThrownBy(() -> ArrowResults.read(result, allocator))
          .isInstanceOf(UnsupportedException.class)
          .hasMessageContaining("x has the value " + text);
    }
  }

  @Test
  void readersOfOneResultAreIndependentAndKeepItsOrder() throws IOException {
    try (Result result = column("INT", "1").pipe("FROM range(200000) ORDER BY 1 DESC").run();
        ArrowReader abandoned = ArrowResults.read(result, allocator);
        ArrowReader reader = ArrowResults.read(result, allocator)) {
      assertThat(abandoned.loadNextBatch()).isTrue();
      LongStream.Builder seen = LongStream.builder();
      while (reader.loadNextBatch()) {
        BigIntVector values = (BigIntVector) reader.getVectorSchemaRoot().getVector(0);
        IntStream.range(0, values.getValueCount()).mapToLong(values::get).forEach(seen);
      }

      assertThat(seen.build().toArray())
          .isEqualTo(LongStream.range(0, 200_000).map(i -> 199_999 - i).toArray());
    }
  }

  @Test
  void aRunKeepsTheOrderAndTheChecksOfItsNode() throws IOException {
    Node sorted =
        column("INT", "1")
            .pipe("SELECT range::HUGEINT AS n FROM range(300000) ORDER BY hash(range)");
    try (ArrowReader reader = ArrowResults.run(sorted, allocator);
        Result expected = sorted.run();
        Result found = ArrowSources.of("back", reader).run()) {
      assertThat(found.text().toArray()).isEqualTo(expected.text().toArray());
    }
    Transform checked =
        Transform.named("checked")
            .from("t")
            .as("FROM t WHERE x > 0")
            .ensures("x > 1")
            .onUnproved(OnUnproved.CHECK);

    assertThatThrownBy(() -> ArrowResults.run(column("INT", "1").pipe(checked), allocator))
        .isInstanceOf(PreconditionException.class);
    try (ArrowReader reader = ArrowResults.run(column("INT", "2").pipe(checked), allocator)) {
      assertThat(ArrowSources.of("back", reader).rows()).hasToString("[{x=2}]");
    }
  }

  @Test
  void aReaderFailsRatherThanEndsEarly() throws IOException {
    Result result = column("INT", "1").pipe("FROM range(1000000)").run();
    ArrowReader reader = ArrowResults.read(result, allocator);
    assertThat(reader.loadNextBatch()).isTrue();
    result.close();

    assertThatThrownBy(
            () -> {
              while (reader.loadNextBatch()) {
                assertThat(reader.getVectorSchemaRoot().getRowCount()).isPositive();
              }
            })
        .isInstanceOf(IOException.class);
    reader.close();
    reader.close();
    assertThatThrownBy(reader::loadNextBatch).hasMessage("the reader is closed");
  }
}
