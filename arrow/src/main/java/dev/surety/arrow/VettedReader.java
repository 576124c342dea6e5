package dev.surety.arrow;

import dev.surety.core.engine.RunException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The batches as DuckDB gets them. Each is looked over first, and a failure is kept, since native
 * code passes on only its text. Closing it closes nothing.
 */
final class VettedReader extends ArrowReader {
  private final String label;
  private final Batches batches;
  private final List<Field> fields;
  private long rows;
  @Nullable private Exception failure;

  private VettedReader(String label, Batches batches, VectorSchemaRoot first) {
    // Buffers can be shared only under the root allocator that they came from.
    super(first.getVector(0).getAllocator());
    this.label = label;
    this.batches = batches;
    this.fields = first.getSchema().getFields();
  }

  static VettedReader of(String label, Batches batches) throws IOException {
    VectorSchemaRoot first = batches.root();
    if (first.getFieldVectors().isEmpty()) {
      throw new IOException("the Arrow schema has no fields");
    }
    requireReadable(first.getSchema().getFields(), batches.dictionaries());
    return new VettedReader(label, batches, first);
  }

  private static void requireReadable(List<Field> fields, DictionaryProvider known)
      throws IOException {
    for (Field field : fields) {
      if (field.getDictionary() != null && known.lookup(field.getDictionary().getId()) == null) {
        throw new IOException(
            "the dictionary of "
                + field.getName()
                + " is missing; pass an ArrowReader that has it");
      }
      // DuckDB misreads a day-time interval, and Arrow's C interface lacks the one with
      // nanoseconds.
      if (field.getType() instanceof ArrowType.Interval
          && ((ArrowType.Interval) field.getType()).getUnit() != IntervalUnit.YEAR_MONTH) {
        throw new IOException(
            field.getName()
                + " is an "
                + field.getType()
                + ", which cannot be read exactly; pass it as a duration or as text");
      }
      requireReadable(field.getChildren(), known);
    }
  }

  BufferAllocator allocator() {
    return allocator;
  }

  List<Field> fields() {
    return fields;
  }

  /** Throws what made a batch fail, if one did. */
  void rethrow() throws Exception {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    try {
      while (batches.next()) {
        VectorSchemaRoot batch = batches.root();
        if (batch.getRowCount() > 0) {
          vet(batch);
          rows += batch.getRowCount();
          return true;
        }
      }
      return false;
    } catch (IOException | RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  private void vet(VectorSchemaRoot batch) throws IOException {
    if (!batch.getSchema().getFields().equals(fields)) {
      throw new IOException("the schema changes after row " + rows);
    }
    for (FieldVector vector : batch.getFieldVectors()) {
      if (vector.getValueCount() != batch.getRowCount()) {
        throw new IOException(
            String.format(
                "a batch of %s rows has %s values of %s",
                batch.getRowCount(), vector.getValueCount(), vector.getName()));
      }
      Loss.find(vector, batches.dictionaries())
          .ifPresent(
              loss -> {
                String place =
                    loss.isNested()
                        ? "in the batch that starts at row " + (rows + 1)
                        : "row " + (rows + loss.index() + 1);
                throw new RunException(
                    RunException.Kind.DATA_REFUSED,
                    String.format(
                        "%s, %s: a value of %s %s", label, place, vector.getName(), loss.cause()));
              });
    }
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() throws IOException {
    return batches.root();
  }

  @Override
  public Dictionary lookup(long id) {
    return batches.dictionaries().lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return batches.dictionaries().getDictionaryIds();
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() {}

  @Override
  protected Schema readSchema() throws IOException {
    return batches.root().getSchema();
  }
}
