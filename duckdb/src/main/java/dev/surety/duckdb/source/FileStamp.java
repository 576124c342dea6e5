package dev.surety.duckdb.source;

import static java.util.Objects.requireNonNull;

import dev.surety.core.engine.RunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * Tells one state of a file from another without reading it. On Unix that rests on the inode and
 * its time of change, which a program cannot set back, and which moving a folder above it keeps.
 */
final class FileStamp {
  /** File systems keep time in steps, which are at most this long. */
  private static final Duration FINE_STEP = Duration.ofMillis(20);

  private static final Duration COARSE_STEP = Duration.ofSeconds(2);

  private final String text;
  private final Instant changed;

  private FileStamp(String text, Instant changed) {
    this.text = text;
    this.changed = changed;
  }

  static FileStamp of(Path path) throws IOException {
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    Map<String, Object> found =
        Files.readAttributes(path, (unix ? "unix:ino,ctime," : "") + "size,lastModifiedTime");
    Instant modified = ((FileTime) requireNonNull(found.get("lastModifiedTime"))).toInstant();
    Instant changed = unix ? ((FileTime) requireNonNull(found.get("ctime"))).toInstant() : modified;
    // Java 11 tells microseconds, and later releases nanoseconds.
    return new FileStamp(
        String.join(
            " ",
            String.valueOf(unix ? found.get("ino") : path.toAbsolutePath()),
            String.valueOf(found.get("size")),
            modified.truncatedTo(ChronoUnit.MICROS).toString(),
            changed.truncatedTo(ChronoUnit.MICROS).toString()),
        changed);
  }

  /** If the file is brand new, waits until a further write would give it another stamp. */
  void settle() {
    Duration step = changed.getNano() == 0 ? COARSE_STEP : FINE_STEP;
    Duration age = Duration.between(changed, Instant.now());
    if (age.abs().compareTo(step) < 0) {
      try {
        Thread.sleep(step.minus(age).toMillis() + 1);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new RunException(RunException.Kind.RAISED, "the refresh was interrupted", e);
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileStamp && text.equals(((FileStamp) other).text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Sinks store its hash. */
  @Override
  public String toString() {
    return text;
  }
}
