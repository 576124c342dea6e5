package dev.surety.iceberg;

import java.util.Map;
import javax.annotation.Nullable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/** What knows which metadata of a table is the current one, and can swap it for the next. */
interface Home {
  /** The newest metadata, unless there is no table. The same object while nothing changes. */
  @Nullable
  TableMetadata refresh();

  /** The way to the table's files, once {@link #refresh} has found it or {@link #folder} ran. */
  FileIO io();

  /**
   * Where the table's files are to be written.
   *
   * @param current its metadata, if it exists
   * @throws RunException if no commit could be made safely there
   */
  String folder(@Nullable TableMetadata current);

  /** The metadata of the table before its first commit. It need not keep the columns' ids. */
  TableMetadata blank(Schema schema, PartitionSpec spec, Map<String, String> properties);

  /** Whether {@link #swap} stores any metadata, and not only what a list of updates leads to. */
  boolean takesAnyMetadata();

  /**
   * Commits {@code next}, if {@code base}, the last answer of {@link #refresh}, is still current.
   *
   * @throws CommitFailedException if it is not
   * @throws NotCommitted if something else surely kept it from being committed
   */
  void swap(@Nullable TableMetadata base, TableMetadata next);

  /** A failure before the step that commits. */
  final class NotCommitted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotCommitted(Exception cause) {
      super(cause.getMessage(), cause);
    }
  }
}
