package dev.surety;

import dev.surety.core.engine.RunException;
import dev.surety.duckdb.source.RowLog;
import java.util.List;

/**
 * A source whose rows are in memory, and change. It is safe to share between threads: a run or a
 * refresh sees all of one {@link #apply}, or none of it.
 *
 * <p>It remembers its latest changes, up to as many rows as it holds or 100,000 if that is more. A
 * sink that is further behind is recomputed.
 */
public final class MemorySource {
  private final Schema schema;
  private final RowLog log;
  private final Node node;

  MemorySource(String name, Schema schema) {
    this.schema = schema;
    this.log = schema.newLog(name);
    this.node = schema.source(name, log);
  }

  /** The start of pipelines over these rows. It is the same at each call. */
  public Node node() {
    return node;
  }

  /**
   * Makes the next version, unless the changes cancel out. A row that breaks a type or a
   * precondition is taken, and runs refuse the source until that row is deleted again.
   *
   * @throws BadInputException if a row has the wrong length, names an unknown column, or is deleted
   *     but is not there; nothing has changed then
   */
  public void apply(Changes changes) {
    List<RowLog.Edit> edits = changes.edits(node.name(), schema, log);
    try {
      log.apply(edits);
    } catch (RunException e) {
      throw new BadInputException("bad_value", String.valueOf(e.getMessage()), null, null);
    }
  }
}
