package dev.surety.duckdb.version;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.plan.Column;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import java.util.Set;

/** A source whose rows have versions. Any other is read in full by every refresh. */
public interface Versioned extends SourceData {
  /** Its newest version, which serves for as long as {@code database} is open. */
  Snapshot pin(Source source, TempDatabase database);

  @Override
  default Loaded copy(Source source, Set<Column> needed, TempDatabase database, String target) {
    return pin(source, database).rows().copy(source, needed, database, target);
  }

  /** Whether what is written to a sink would be among its rows. Nothing is read. */
  default boolean wouldRead(SinkData sink) {
    return false;
  }
}
