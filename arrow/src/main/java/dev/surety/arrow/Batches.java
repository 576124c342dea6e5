package dev.surety.arrow;

import java.io.Closeable;
import java.io.IOException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;

/** One pass over some record batches. */
interface Batches extends AutoCloseable {
  /** The current batch. Before the first, only its schema counts. */
  VectorSchemaRoot root() throws IOException;

  DictionaryProvider dictionaries();

  /** Moves to the next batch, if there is one. */
  boolean next() throws IOException;

  @Override
  void close() throws IOException;

  static Batches of(VectorSchemaRoot only) {
    return new Batches() {
      private int moves;

      @Override
      public VectorSchemaRoot root() {
        return only;
      }

      @Override
      public DictionaryProvider dictionaries() {
        return new DictionaryProvider.MapDictionaryProvider();
      }

      @Override
      public boolean next() {
        return moves++ == 0;
      }

      @Override
      public void close() {}
    };
  }

  /** {@code release} is called at the end. */
  static Batches of(ArrowReader reader, Closeable release) {
    return new Batches() {
      @Override
      public VectorSchemaRoot root() throws IOException {
        return reader.getVectorSchemaRoot();
      }

      @Override
      public DictionaryProvider dictionaries() {
        return reader;
      }

      @Override
      public boolean next() throws IOException {
        return reader.loadNextBatch();
      }

      @Override
      public void close() throws IOException {
        release.close();
      }
    };
  }
}
