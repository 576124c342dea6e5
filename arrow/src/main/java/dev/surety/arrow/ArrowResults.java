package dev.surety.arrow;

import dev.surety.Diagnostic;
import dev.surety.Node;
import dev.surety.Result;
import dev.surety.UnsupportedException;
import dev.surety.core.engine.RunException;
import dev.surety.duckdb.run.ArrowExport;
import dev.surety.duckdb.run.DuckDbResult;
import dev.surety.internal.NodeAccess;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * The rows of a node as Arrow. DuckDB builds each batch, and Java takes its buffers over with no
 * copy.
 *
 * <p>A HUGEINT is a decimal of 38 digits. A type that Arrow lacks, or cannot take over exactly, is
 * its text: UUID, ENUM, BIT, BIGNUM, INTERVAL and TIME WITH TIME ZONE.
 */
public final class ArrowResults {
  private ArrowResults() {}

  /**
   * Runs a node, and throws as {@link Node#run()} does. Closing the reader frees all that the run
   * holds.
   *
   * @throws UnsupportedException if a value does not fit its Arrow type
   */
  public static ArrowReader run(Node node, BufferAllocator allocator) {
    Result result = node.run();
    try {
      return open(result, allocator, result::close);
    } catch (RuntimeException | Error e) {
      result.close();
      throw e;
    }
  }

  /**
   * The rows of a result, which stays the caller's to close after the reader. Several readers of
   * one result may be open at once, each on its own thread.
   *
   * @throws UnsupportedException if a value does not fit its Arrow type
   */
  public static ArrowReader read(Result result, BufferAllocator allocator) {
    return open(result, allocator, () -> {});
  }

  private static ArrowReader open(Result result, BufferAllocator allocator, Runnable release) {
    try {
      ArrowExport export =
          ArrowExport.start((DuckDbResult) NodeAccess.get().rows(result), allocator);
      return new CountedReader(export, result.count(), release, allocator);
    } catch (RunException e) {
      throw new UnsupportedException(
          "", List.of(new Diagnostic("unsupported", String.valueOf(e.getMessage()), null, null)));
    }
  }
}
