package dev.surety.core.store;

import dev.surety.core.plan.Literal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * One table. It is safe to share between threads, and may keep what it has read to be quicker next
 * time. Every method may throw a {@link dev.surety.core.engine.RunException}, whose message holds
 * no credentials.
 */
public interface TableStore {
  /** What messages call it. */
  String label();

  /** The newest version, unless there is no table. A feature that cannot be read is refused. */
  Optional<TableState> latest();

  /** What changed the rows after an earlier version of the same table, up to {@code state}. */
  FileChanges changes(String earlierVersion, TableState state);

  /**
   * Describes the first change to the rows or columns that another writer made after the last
   * {@link #commit}, if there was one or that can no longer be told. Compaction is no such change.
   */
  Optional<String> foreignWrite(TableState state);

  /**
   * A file of the table on the local disk: in its own place, or else copied into {@code scratch}.
   */
  Path fetch(String location, Path scratch);

  /**
   * Moves a local file durably into the table's folder, where it is no part of the table until it
   * is committed, and returns its new location.
   */
  String put(Path file, Map<String, Literal> partition);

  /**
   * Makes the next version, atomically, and only if the commit's base is still the newest. It never
   * tries again on a later version.
   *
   * @throws dev.surety.core.engine.RunException of kind {@code CONFLICT} if another writer came
   *     first, {@code WRITE_FAILED} if nothing was committed, and {@code COMMIT_UNKNOWN} if that
   *     cannot be told
   */
  TableState commit(Commit commit);

  /**
   * Drops history older than {@code retention}, and deletes the files that {@link #put} made and no
   * version since then holds. It is called after every commit, so it must mostly return at once.
   */
  void tidy(Duration retention);
}
