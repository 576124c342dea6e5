package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Type;
import java.util.List;

/** A kind of file. */
interface Format {
  /** The file's columns, found with no declaration. Text whose type is still open is VARCHAR. */
  List<Column> columns(DataFile file);

  /** The types that a VARCHAR among those columns may turn out to have, narrowest first. */
  List<Type> typesInText();

  /**
   * Finds the declared columns in the file.
   *
   * @param hasNotNull whether some column is declared NOT NULL, so that no row can be all NULL
   */
  Part bind(DataFile file, List<Column> declared, boolean hasNotNull);
}
