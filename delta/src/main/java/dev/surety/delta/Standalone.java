package dev.surety.delta;

import io.delta.standalone.DeltaLog;
import io.delta.standalone.internal.DeltaLogImpl;
import io.delta.storage.LocalLogStore;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The one place that starts Delta Standalone and Hadoop, which takes seconds. */
final class Standalone {
  private Standalone() {}

  /** Hadoop's own writes a checksum beside each file, and starts a process to set its mode. */
  static final class PlainFileSystem extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }

  /** Opens a local table that no one else writes. */
  static DeltaLog open(Path table) {
    Configuration settings = new Configuration(false);
    settings.setClass("fs.file.impl", PlainFileSystem.class, RawLocalFileSystem.class);
    settings.setBoolean("fs.file.impl.disable.cache", true);
    settings.set("delta.logStore.class", LocalLogStore.class.getName());
    return DeltaLog.forTable(settings, new org.apache.hadoop.fs.Path(table.toUri()));
  }

  /** Writes a checkpoint of the last version. The public API does so only within a commit. */
  static void checkpoint(Path table) {
    ((DeltaLogImpl) open(table)).checkpoint();
  }
}
