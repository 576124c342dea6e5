package dev.surety.delta;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Folder;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/** The actions of one commit, or of a checkpoint. */
final class LogEntry {
  /** The fingerprint of a version whose commit is no longer in the log. */
  static final String GONE = "0";

  private final long version;
  private final String fingerprint;
  private final List<Json> actions;
  private final List<DataFile> added;
  private final List<DataFile> removed;
  private final List<DataFile> feed;

  LogEntry(long version, String fingerprint, List<Json> actions, Folder folder) {
    this.version = version;
    this.fingerprint = fingerprint;
    this.actions = actions;
    added = Lists.map(all("add"), action -> new DataFile(action, folder));
    removed = Lists.map(all("remove"), action -> new DataFile(action, folder));
    feed = Lists.map(all("cdc"), action -> new DataFile(action, folder));
  }

  /** Tells a commit from another of its number, which a table has after it was put back in time. */
  static String fingerprint(byte[] commit) {
    CRC32 checksum = new CRC32();
    checksum.update(commit);
    return Long.toHexString(checksum.getValue());
  }

  private List<Json> all(String kind) {
    return Lists.map(Lists.filter(actions, each -> each.has(kind)), each -> each.object(kind));
  }

  /** The action of a kind that there is at most one of. */
  Optional<Json> only(String kind) {
    return all(kind).stream().reduce((earlier, later) -> later);
  }

  long version() {
    return version;
  }

  String fingerprint() {
    return fingerprint;
  }

  List<DataFile> added() {
    return added;
  }

  List<DataFile> removed() {
    return removed;
  }

  List<DataFile> feed() {
    return feed;
  }
}
