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
   * Runs a node, and throws as {@link Node#run()} does. The rows are computed in full, and held in
   * memory; {@link #read} suits a result that is larger than that. Closing the reader frees all
   * that the run holds.
   *
   * @throws UnsupportedException if a value does not fit its Arrow type
   */
  public static ArrowReader run(Node node, BufferAllocator allocator) {
    return new ExportReader(NodeAccess.get().export(node, allocator), allocator);
  }

  /**
   * The rows of a result, which stays the caller's to close after the reader. Several readers of
   * one result may be open at once, each on its own thread.
   *
   * @throws UnsupportedException if a value does not fit its Arrow type
   */
  public static ArrowReader read(Result result, BufferAllocator allocator) {

    try {
      ArrowExport export = ArrowExport.of((DuckDbResult) NodeAccess.get().rows(result), allocator);
      return new ExportReader(export, allocator);
    } catch (RunException e) {
      throw new UnsupportedException(
          "", List.of(new Diagnostic("unsupported", String.valueOf(e.getMessage()), null, null)));
    }
  }
}
