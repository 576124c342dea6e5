package dev.surety.iceberg;

import dev.surety.core.store.LocalFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;

/** Keeps the writers of a local table apart. The system releases it when its process dies. */
final class FolderLock {
  private FolderLock() {}

  static <T> T holding(String folder, Supplier<T> work) {
    if (!Storage.isLocal(folder)) {
      return work.get();
    }
    try {
      Path metadata = Storage.local(folder).resolve("metadata");
      if (Files.notExists(metadata.resolve(TableFiles.LOCK))) {
        new LocalFolder(metadata).create(TableFiles.LOCK, new byte[0]);
      }
      Path file = metadata.toRealPath().resolve(TableFiles.LOCK);
      // A file lock is the whole process's, and closing any channel to the file drops it. So one
      // thread at a time opens it; an interned string is shared by all class loaders.
      synchronized (file.toString().intern()) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.lock();
          return work.get();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
