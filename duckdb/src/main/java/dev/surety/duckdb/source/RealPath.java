package dev.surety.duckdb.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.PatternSyntaxException;

/** Where a path or a glob leads through links, though its end may not exist. */
public final class RealPath {
  private final Path existing;
  private final Path rest;

  public RealPath(Path path) {
    Path whole = path.toAbsolutePath();
    Path start = whole;
    while (!Files.exists(start) && start.getParent() != null) {
      start = requireNonNull(start.getParent());
    }
    this.existing = withoutLinks(start);
    this.rest = start.relativize(whole);
  }

  private static Path withoutLinks(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }

  public Path path() {
    return existing.resolve(rest).normalize();
  }

  /** Whether this, as one of DuckDB's globs, would find a file. */
  boolean matches(Path file) {
    Path real = new RealPath(file).path();
    // To DuckDB, braces are plain text, and two stars may stand for no folder at all.
    String glob = rest.toString().replaceAll("[{}\\\\]", "\\\\$0").replace("**/", "{**/,}");
    try {
      return real.equals(path())
          || (real.startsWith(existing)
              && real.getFileSystem()
                  .getPathMatcher("glob:" + glob)
                  .matches(existing.relativize(real)));
    } catch (PatternSyntaxException e) {
      return false;
    }
  }
}
