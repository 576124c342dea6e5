package dev.surety.duckdb.source;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** One file of a source, as it was when it was found. */
final class DataFile {
  private final Path path;
  private final String label;
  private final long size;
  private final FileStamp stamp;

  private DataFile(Path path, String label, long size, FileStamp stamp) {
    this.path = path;
    this.label = label;
    this.size = size;
    this.stamp = stamp;
  }

  /** The file at {@code location}, or else those that match it as a glob. Never none. */
  static List<DataFile> find(Path folder, String location, TempDatabase database) {
    Path base = folder.toAbsolutePath();
    try {
      Path plain = base.resolve(location);
      if (Files.exists(plain) || escape(location).equals(location)) {
        return List.of(at(plain, location));
      }
    } catch (InvalidPathException e) {
      if (escape(location).equals(location)) {
        throw badInput(location, e.getReason());
      }
    }
    // Only the location is a pattern: the project's folder may have any name.
    boolean absolute = new File(location).isAbsolute();
    String pattern = absolute ? location : escape(base.toString()) + File.separator + location;
    List<String> matches =
        database.column("FROM glob(" + LiteralText.quote(pattern) + ") ORDER BY 1");
    if (matches.isEmpty()) {
      throw badInput(location, "no file matches this pattern");
    }
    return Lists.map(
        matches,
        match -> at(Path.of(match), absolute ? match : base.relativize(Path.of(match)).toString()));
  }

  static DataFile at(Path path, String label) {
    BasicFileAttributes attributes;
    FileStamp stamp;
    try {
      stamp = FileStamp.of(path);
      attributes = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      throw badInput(label, "there is no such file" + suggestion(path));
    } catch (IOException e) {
      throw badInput(label, "the file cannot be read: " + e);
    }
    if (!attributes.isRegularFile()) {
      throw badInput(
          label, "this is not a file; for those in a folder, write a glob such as *.csv");
    }
    if (!Files.isReadable(path)) {
      throw badInput(label, "there is no permission to read the file");
    }
    if (attributes.size() == 0) {
      throw badInput(label, "the file is empty");
    }
    return new DataFile(path, label, attributes.size(), stamp);
  }

  private static String suggestion(Path missing) {
    String[] siblings = missing.toFile().getParentFile().list();
    return siblings == null
        ? ""
        : Header.didYouMean(missing.getFileName().toString(), Arrays.asList(siblings));
  }

  /** The name in messages. */
  String label() {
    return label;
  }

  Path path() {
    return path;
  }

  FileStamp stamp() {
    return stamp;
  }

  long size() {
    return size;
  }

  /** In lower case, and without that of the compression. */
  String extension() {
    String name = Names.fold(path.getFileName().toString()).replaceFirst("\\.gz$", "");
    return name.substring(name.lastIndexOf('.') + 1);
  }

  boolean isCompressed() {
    return Names.fold(label).endsWith(".gz");
  }

  /** The options that make DuckDB's readers of text take the file as {@link #open} does. */
  String readerOptions() {
    return "hive_partitioning = false, compression = "
        + (isCompressed() ? "'gzip'" : "'uncompressed'");
  }

  InputStream open() throws IOException {
    InputStream bytes = Files.newInputStream(path);
    try {
      return isCompressed() ? new GZIPInputStream(bytes) : bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  void requireUnchanged() {
    if (hasChanged()) {
      throw new RunException(
          RunException.Kind.DATA_REFUSED,
          label + ": the file changed while it was read; run again");
    }
  }

  boolean hasChanged() {
    try {
      return !stamp.equals(FileStamp.of(path));
    } catch (IOException e) {
      return true;
    }
  }

  /** The path as an SQL literal. */
  String sql() {
    return sql(path);
  }

  /** A literal that DuckDB's readers, which take any path as a glob, match with this file alone. */
  static String sql(Path path) {
    return LiteralText.quote(escape(path.toString()));
  }

  RunException unreadable(IOException cause) {
    return badInput("the file cannot be read: " + cause.getMessage());
  }

  RunException badInput(String cause) {
    return badInput(label, cause);
  }

  RunException badInput(long line, String cause) {
    return badInput(label + ", line " + line, cause);
  }

  private static RunException badInput(String place, String cause) {
    return new RunException(RunException.Kind.BAD_INPUT, place + ": " + cause);
  }

  private static String escape(String path) {
    return path.replaceAll("[*?\\[]", "[$0]");
  }
}
