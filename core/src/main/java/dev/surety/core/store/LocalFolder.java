package dev.surety.core.store;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A folder on a file system that has hard links. */
public final class LocalFolder implements Folder {
  private static final String UNFINISHED = ".surety-";
  private static final Pattern COMMIT = Pattern.compile("\\d+\\.json");

  private final Path root;

  public LocalFolder(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  /** A new name for a file that is soon renamed or deleted. */
  public static String unfinishedName() {
    return UNFINISHED + UUID.randomUUID() + ".tmp";
  }

  /** Whether a file is one that a write has not finished, and that a crash would leave behind. */
  public static boolean isUnfinished(String name) {
    return name.startsWith(UNFINISHED, name.lastIndexOf('/') + 1) && name.endsWith(".tmp");
  }

  /** What went wrong with a file. The message of Java's own exceptions is often only its path. */
  public static String inWords(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return failure.getMessage() + ": permission denied";
    }
    if (failure instanceof NotDirectoryException || failure instanceof FileAlreadyExistsException) {
      return failure.getMessage() + ": not a folder";
    }
    if (failure instanceof NoSuchFileException) {
      return failure.getMessage() + " is missing";
    }
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }

  @Override
  public String label() {
    return root.toString();
  }

  @Override
  public Optional<String> nameOf(URI absolute) {
    boolean local = absolute.getScheme() == null || absolute.getScheme().equals("file");
    return local && absolute.getAuthority() == null && absolute.getPath() != null
        ? Optional.of(Path.of(absolute.getPath()))
            .map(path -> (path.startsWith(root) ? root.relativize(path) : path).toString())
        : Optional.empty();
  }

  @Override
  public List<String> list(String folder) throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(root.resolve(folder))) {
      entries.forEach(entry -> names.add(entry.getFileName() + (isFolder(entry) ? "/" : "")));
    } catch (NoSuchFileException e) {
      return List.of();
    }
    return names;
  }

  private static boolean isFolder(Path entry) {
    // A log has thousands of commits, and asking about each would be most of the cost of a list.
    return !COMMIT.matcher(entry.getFileName().toString()).matches() && Files.isDirectory(entry);
  }

  @Override
  public Optional<byte[]> read(String name) throws IOException {
    try {
      return Optional.of(Files.readAllBytes(root.resolve(name)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<Instant> modified(String name) throws IOException {
    try {
      return Optional.of(Files.getLastModifiedTime(root.resolve(name)).toInstant());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public Path fetch(String name, Path scratch) {
    return root.resolve(name);
  }

  /** A rename would replace the file of a writer that came first. A hard link fails instead. */
  @Override
  public boolean create(String name, byte[] content) throws IOException {
    Path target = root.resolve(name);
    Path unfinished = unfinishedBeside(target);
    try {
      sync(Files.write(unfinished, content));
      link(target, unfinished);
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      // A network file system may make the link and lose the answer.
      throw Files.notExists(target) ? e : new UndecidedException(e.toString(), e);
    } finally {
      unfinished.toFile().delete();
    }
    try {
      sync(target.resolveSibling("."));
    } catch (IOException e) {
      throw new UndecidedException(e.toString(), e);
    }
    return true;
  }

  @Override
  public void write(String name, byte[] content) throws IOException {
    Path unfinished = unfinishedBeside(root.resolve(name));
    try {
      finish(Files.write(unfinished, content), root.resolve(name));
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  @Override
  public void move(Path file, String name) throws IOException {
    Path unfinished = unfinishedBeside(root.resolve(name));
    try {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      // Between file systems this is a copy, which must not be seen half done.
      finish(Files.move(file, unfinished), root.resolve(name));
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  @Override
  public void delete(String name) throws IOException {
    Files.deleteIfExists(root.resolve(name));
  }

  private static void link(Path target, Path existing) throws IOException {
    try {
      Files.createLink(target, existing);
    } catch (FileAlreadyExistsException e) {
      throw e;
    } catch (IOException | UnsupportedOperationException e) {
      throw new IOException("a commit needs a hard link, which failed: " + e.getMessage(), e);
    }
  }

  private static void finish(Path unfinished, Path target) throws IOException {
    sync(unfinished);
    Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    sync(target.resolveSibling("."));
  }

  private static Path unfinishedBeside(Path target) throws IOException {
    makeFolder(target.getParent());
    return target.resolveSibling(unfinishedName());
  }

  private static void makeFolder(@Nullable Path folder) throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      makeFolder(folder.getParent());
      Files.createDirectories(folder);
      sync(folder.resolveSibling("."));
    }
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }
}
