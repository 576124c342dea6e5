package dev.surety.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.BadInputException;
import dev.surety.Node;
import dev.surety.PreconditionException;
import dev.surety.Result;
import dev.surety.Schema;
import dev.surety.Sources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.IntervalDayVector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowSourcesTest {
  private static final long NULL = Long.MIN_VALUE;

  private final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void nothingIsLeft() {
    assertThat(allocator.getAllocatedMemory()).isZero();
    allocator.close();
  }

  private VectorSchemaRoot longs(boolean nullable, long... values) {
    BigIntVector vector =
        new BigIntVector(
            "n", new FieldType(nullable, new ArrowType.Int(64, true), null), allocator);
    for (int i = 0; i < values.length; i++) {
      if (values[i] != NULL) {
        vector.setSafe(i, values[i]);
      }
    }
    vector.setValueCount(values.length);
    return VectorSchemaRoot.of(vector);
  }

  private static byte[] written(VectorSchemaRoot batch, DictionaryProvider dictionaries, int times)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (batch;
        ArrowStreamWriter writer = new ArrowStreamWriter(batch, dictionaries, bytes)) {
      for (int i = 0; i < times; i++) {
        writer.writeBatch();
      }
    }
    return bytes.toByteArray();
  }

  private byte[] threeBatches() throws IOException {
    return written(longs(true, 1L, 2L), new DictionaryProvider.MapDictionaryProvider(), 3);
  }

  private ArrowReader reader(byte[] bytes) {
    return new ArrowStreamReader(new ByteArrayInputStream(bytes), allocator);
  }

  @Test
  void aBatchServesEveryRunAndAResultDoesNotSeeLaterChanges() {
    try (VectorSchemaRoot batch = longs(true, 1L, NULL);
        Result before = ArrowSources.of("t", batch).run()) {
      Node node = ArrowSources.of("t", batch);
      ((BigIntVector) batch.getVector(0)).set(0, 5);

      assertThat(before.rows()).hasToString("[{n=1}, {n=null}]");
      assertThat(node.rows()).hasToString("[{n=5}, {n=null}]").isEqualTo(node.rows());
    }
    try (VectorSchemaRoot empty = longs(true)) {
      assertThat(ArrowSources.of("t", empty).rows()).isEmpty();
    }
  }

  @Test
  void aStreamIsScannedOnceHoweverOftenARunReadsIt() throws IOException {
    try (ArrowReader reader = reader(threeBatches())) {
      Node pairs =
          ArrowSources.of("t", reader).requires("n > 0").pipe("SELECT count(*) AS n FROM t a, t b");

      assertThat(pairs.rows()).hasToString("[{n=36}]");
      assertThatThrownBy(pairs::run)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("an earlier run has read this stream");
    }
  }

  @Test
  void anOpenerServesEveryRun() throws IOException {
    byte[] bytes = threeBatches();
    Node node = ArrowSources.opening("t", () -> reader(bytes));

    assertThat(node.rows()).hasSize(6).isEqualTo(node.rows());
  }

  @Test
  void aStreamThatBreaksOffIsRefused() throws IOException {
    byte[] bytes = threeBatches();
    Node node = ArrowSources.opening("t", () -> reader(Arrays.copyOf(bytes, bytes.length - 12)));

    assertThatThrownBy(node::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("t: Unexpected end of input");
  }

  @Test
  void readsDictionaries() throws IOException {
    DictionaryEncoding encoding = new DictionaryEncoding(1, false, null);
    IntVector codes =
        new IntVector("word", new FieldType(true, encoding.getIndexType(), encoding), allocator);
    codes.setSafe(0, 0);
    codes.setValueCount(2);
    try (VarCharVector words = new VarCharVector("words", allocator)) {
      words.setSafe(0, "a".getBytes(StandardCharsets.UTF_8));
      words.setValueCount(1);
      assertThatThrownBy(() -> ArrowSources.of("t", VectorSchemaRoot.of(codes)))
          .hasMessageContaining("the dictionary of word is missing");
      byte[] bytes =
          written(
              VectorSchemaRoot.of(codes),
              new DictionaryProvider.MapDictionaryProvider(new Dictionary(words, encoding)),
              2);

      assertThat(ArrowSources.opening("t", () -> reader(bytes)).rows())
          .hasToString("[{word=a}, {word=null}, {word=a}, {word=null}]");
    }
  }

  @Test
  void checksNotNullAndDeclaredTypes() {
    try (VectorSchemaRoot batch = longs(false, 300L, NULL)) {
      Node node = ArrowSources.of("t", batch);

      assertThatThrownBy(node::run).hasMessageContaining("t, row 2: n is NULL");
      assertThatThrownBy(Sources.table("t", Schema.of("n TINYINT")).withData(node)::run)
          .hasMessageContaining("t, row 1: n is \"300\"");
      assertThat(Sources.table("t", Schema.of("n SMALLINT")).withData(node).rows()).hasSize(2);
    }
  }

  @Test
  void refusesWhatDuckDbWouldChange() {
    TimeStampNanoTZVector instants = new TimeStampNanoTZVector("x", allocator, "UTC");
    instants.setSafe(0, 1000);
    instants.setSafe(1, 1001);
    DateMilliVector days = new DateMilliVector("x", allocator);
    days.setSafe(0, 86_400_000);
    days.setSafe(1, 1);
    DurationVector lengths =
        new DurationVector(
            "x", FieldType.nullable(new ArrowType.Duration(TimeUnit.NANOSECOND)), allocator);
    lengths.setSafe(0, 1000);
    lengths.setSafe(1, 1);
    DecimalVector wide = new DecimalVector("x", allocator, 2, 0);
    wide.setSafe(0, 99L);
    wide.setSafe(1, 100L);

    for (FieldVector vector : List.<FieldVector>of(instants, days, lengths, wide)) {
      vector.setValueCount(2);
      try (VectorSchemaRoot batch = VectorSchemaRoot.of(vector)) {
        assertThatThrownBy(ArrowSources.of("t", batch)::run)
            .isInstanceOf(PreconditionException.class)
            .hasMessageContaining("t, row 2: a value of x has");
      }
    }
  }

  @Test
  void refusesATypeThatDuckDbLacks() {
    try (VectorSchemaRoot batch =
        VectorSchemaRoot.of(new Decimal256Vector("x", allocator, 50, 0))) {
      assertThatThrownBy(() -> ArrowSources.of("t", batch))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("Decimal");
    }
  }

  @Test
  void refusesAnIntervalThatWouldBeMisread() {
    try (VectorSchemaRoot batch = VectorSchemaRoot.of(new IntervalDayVector("x", allocator))) {
      assertThatThrownBy(() -> ArrowSources.of("t", batch))
          .hasMessageContaining("x is an Interval(DAY_TIME)");
    }
  }
}
