package dev.surety.core.store;

import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * The change between two versions of a table, as files: the later rows are the earlier ones, plus
 * those of {@link #added}, less those of {@link #removed}, with {@link #feed} applied. Much of that
 * may cancel out.
 */
public final class FileChanges {
  private final List<StoredFile> added;
  private final List<StoredFile> removed;
  private final List<StoredFile> feed;
  private final long versions;
  @Nullable private final String lost;

  private FileChanges(
      List<StoredFile> added,
      List<StoredFile> removed,
      List<StoredFile> feed,
      long versions,
      @Nullable String lost) {
    this.added = List.copyOf(added);
    this.removed = List.copyOf(removed);
    this.feed = List.copyOf(feed);
    this.versions = versions;
    this.lost = lost;
  }

  /** Every file must still exist. */
  public static FileChanges of(
      List<StoredFile> added, List<StoredFile> removed, List<StoredFile> feed, long versions) {
    return new FileChanges(added, removed, feed, versions, null);
  }

  /** The change cannot be told, for a reason such as "its log no longer reaches version 3". */
  public static FileChanges lost(String reason) {
    return new FileChanges(List.of(), List.of(), List.of(), 0, reason);
  }

  public List<StoredFile> added() {
    return added;
  }

  public List<StoredFile> removed() {
    return removed;
  }

  /** Files of Delta's Change Data Feed, whose column {@code _change_type} gives each row's sign. */
  public List<StoredFile> feed() {
    return feed;
  }

  /** How many commits lie between the two versions. */
  public long versions() {
    return versions;
  }

  public Optional<String> lost() {
    return Optional.ofNullable(lost);
  }
}
