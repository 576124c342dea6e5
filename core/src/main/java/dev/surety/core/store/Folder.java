package dev.surety.core.store;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * The folder of a table, on a disk or in an object store. Files are named by their path within it,
 * with slashes. A write is durable when it returns, and no reader sees a part of it.
 */
public interface Folder {
  /** A write that failed in such a way that it may have happened, or may yet. */
  final class UndecidedException extends IOException {
    private static final long serialVersionUID = 1L;

    public UndecidedException(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** The folder at an absolute path or a URI. Nothing is read yet. */
  static Folder at(String location, Map<String, String> options) {
    if (location.startsWith("file:")) {
      return new LocalFolder(Path.of(location.replaceFirst("^file:(//)?", "")));
    }
    return location.matches("(?s)\\w[\\w+.-]+://.*")
        ? RemoteStorage.of(location).folder(location, options)
        : new LocalFolder(Path.of(location));
  }

  /** Its path or URI, which holds no credentials. */
  String label();

  /** The name of the file that a URI points to, if this folder can reach it. */
  Optional<String> nameOf(URI absolute);

  /** What a folder within it holds, if it exists. The names of folders end with a slash. */
  List<String> list(String folder) throws IOException;

  /** Empty if there is no such file. */
  Optional<byte[]> read(String name) throws IOException;

  /** Empty if there is no such file. */
  Optional<Instant> modified(String name) throws IOException;

  /** The file on the local disk: in its own place, or else copied into {@code scratch}. */
  Path fetch(String name, Path scratch) throws IOException;

  /** Writes a file unless it exists. Of several writers that race, exactly one gets true. */
  boolean create(String name, byte[] content) throws IOException;

  /** Writes a file, in place of any other of its name. */
  void write(String name, byte[] content) throws IOException;

  /** Moves a local file here, in place of any other of its name. It counts as modified now. */
  void move(Path file, String name) throws IOException;

  /** Does nothing if there is no such file. */
  void delete(String name) throws IOException;
}
