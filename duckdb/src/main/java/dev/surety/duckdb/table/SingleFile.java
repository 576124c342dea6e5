package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.store.LocalFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A file that writers replace whole, each only if it is still the one that they read. Beside it
 * stand a hidden lock file, which stays, and the hidden draft of whoever holds the lock.
 */
final class SingleFile {
  private SingleFile() {}

  /** What tells a file from one that has taken its place; empty if there is none. */
  static List<Object> stamp(Path file) throws IOException {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return Arrays.asList(found.fileKey(), found.size(), found.lastModifiedTime());
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  /** Makes {@code copy} hold what the file does now, whatever takes its place later. */
  private static void pin(Path file, Path copy) throws IOException {
    try {
      Files.createLink(copy, file.toRealPath());
    } catch (IOException | UnsupportedOperationException e) {
      Files.copy(file, copy);
    }
  }

  /**
   * Puts a copy of {@code next} in the file's place, if {@code unchanged} holds under the lock.
   *
   * @return the new stamp
   * @throws RunException as {@link TableStore#commit}
   */
  static List<Object> replace(Path file, Path next, Check unchanged) {
    List<Object> stamp = List.of();
    try {
      Path target = real(file);
      Path lockFile = target.resolveSibling("." + target.getFileName() + ".lock");
      Path draft = target.resolveSibling("." + target.getFileName() + ".draft");
      // A file lock belongs to the process, so threads take turns, whatever their class loader.
      synchronized (lockFile.toString().intern()) {
        try (FileChannel lock =
            FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
          lock.lock();
          // What a killed writer left.
          Files.deleteIfExists(draft);
          if (!unchanged.holds()) {
            throw new RunException(
                RunException.Kind.CONFLICT, file + ": another writer changed it first");
          }
          stamp = rename(next, draft, target);
        }
      }
      force(Objects.requireNonNull(target.getParent()), StandardOpenOption.READ);
    } catch (IOException e) {
      // Once renamed, it is committed. Not every system can sync a folder, and should a power cut
      // undo the rename, the earlier version is whole.
      if (stamp.isEmpty()) {
        throw new RunException(
            RunException.Kind.WRITE_FAILED,
            file + " was not written: " + LocalFolder.inWords(e),
            e);
      }
    }
    return stamp;
  }

  private static List<Object> rename(Path next, Path draft, Path target) throws IOException {
    try {
      pin(next, draft);
      force(draft, StandardOpenOption.WRITE);
      List<Object> stamp = stamp(draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      return stamp;
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  /** The path without links, so that all who write one file take one lock. */
  private static Path real(Path file) throws IOException {
    if (Files.exists(file)) {
      return file.toRealPath();
    }
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return folder.toRealPath().resolve(file.getFileName());
  }

  private static void force(Path path, StandardOpenOption mode) throws IOException {
    try (FileChannel channel = FileChannel.open(path, mode)) {
      channel.force(true);
    }
  }

  /** A test that reads files. */
  interface Check {
    boolean holds() throws IOException;
  }
}
