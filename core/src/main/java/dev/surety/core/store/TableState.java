package dev.surety.core.store;

import java.util.List;
import java.util.Map;

/** One version of a table. */
public interface TableState {
  Version version();

  List<Field> fields();

  /** The columns by whose values new files are kept apart. */
  List<String> partitionedBy();

  List<StoredFile> files();

  Map<String, String> properties();
}
