package dev.surety.duckdb.table;

import dev.surety.core.plan.Column;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.duckdb.source.SourceData;
import java.util.List;

/** How some fields of a stored table become the columns of a source or a model. */
interface Presentation {
  List<Column> columns();

  /** The field behind each column. */
  List<Field> fields();

  /**
   * The rows of a query of the fields, checked against what is declared as they are loaded.
   *
   * @param files hold those rows and perhaps more, so that their bounds may settle a check
   */
  SourceData checked(String query, List<StoredFile> files);

  /** The rows of a query of the fields, which are known to fit their columns. */
  SourceData trusted(String query);

  /** Whether a column's values stand where its field's do, so that bounds hold of both. */
  boolean keepsOrder(int column);
}
