package dev.surety.arrow;

import dev.surety.duckdb.run.ArrowExport;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** DuckDB's reader of an export, which fails rather than ends if rows are missing. */
final class ExportReader extends ArrowReader {
  private final ArrowExport export;
  private final ArrowReader batches;
  private long seen;
  private boolean closed;

  ExportReader(ArrowExport export, BufferAllocator allocator) {
    super(allocator);
    this.export = export;
    this.batches = (ArrowReader) export.reader();
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (open().loadNextBatch()) {
      seen += batches.getVectorSchemaRoot().getRowCount();
      return true;
    }
    long remaining = export.count().orElse(seen) - seen;
    if (remaining != 0) {
      throw new IOException("the last " + remaining + " rows did not arrive");
    }
    return false;
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() throws IOException {
    return open().getVectorSchemaRoot();
  }

  @Override
  protected Schema readSchema() throws IOException {
    return getVectorSchemaRoot().getSchema();
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() {
    return Map.of();
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return Set.of();
  }

  @Override
  public long bytesRead() {
    return batches.bytesRead();
  }

  /** A closed stream points at freed memory. */
  private ArrowReader open() throws IOException {
    if (closed) {
      throw new IOException("the reader is closed");
    }
    return batches;
  }

  @Override
  protected void closeReadSource() throws IOException {
    if (!closed) {
      closed = true;
      try (export) {
        batches.close();
      }
    }
  }
}
