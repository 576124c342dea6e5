package dev.surety.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import javax.annotation.Nullable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.LocationUtil;

/**
 * A table whose current metadata is the {@code metadata/vN.metadata.json} with the greatest N, as
 * Spark reads it. A commit is a hard link, which unlike a rename never replaces a rival's.
 */
final class PathHome implements Home {
  private static final String HINT = "version-hint.text";
  private static final List<String> ENDINGS =
      List.of(".metadata.json", ".gz.metadata.json", ".metadata.json.gz");
  private static final int READ_ATTEMPTS = 3;

  private final String folder;
  private final Storage io = new Storage();
  @Nullable private TableMetadata current;
  private byte[] currentBytes = new byte[0];

  PathHome(String location, Map<String, String> options) {
    this.folder =
        Storage.isLocal(location)
            ? Storage.local(location).toAbsolutePath().toString()
            : LocationUtil.stripTrailingSlash(location);
    io.initialize(options);
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Nullable
  @Override
  public TableMetadata refresh() {
    for (int attempt = 1; ; attempt++) {
      try {
        String newest = newest();
        current = newest == null ? null : read(newest);
        return current;
      } catch (NotFoundException e) {
        // Later commits have made it old, and it was deleted.
        if (attempt == READ_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** A table that was dropped and made again has the same file names, so bytes are compared. */
  private TableMetadata read(String location) {
    try (InputStream in = io.newInputFile(location).newStream()) {
      byte[] bytes = in.readAllBytes();
      if (current != null
          && location.equals(current.metadataFileLocation())
          && Arrays.equals(bytes, currentBytes)) {
        return current;
      }
      InputStream plain = new ByteArrayInputStream(bytes);
      byte[] json =
          Storage.nameOf(location).contains(".gz")
              ? new GZIPInputStream(plain).readAllBytes()
              : bytes;
      TableMetadata parsed = TableMetadataParser.fromJson(io, location, new String(json, UTF_8));
      currentBytes = bytes;
      return parsed;
    } catch (IOException | UncheckedIOException e) {
      // The parser's own message quotes the whole file.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new UncheckedIOException(location + " is damaged", new IOException(cause));
    }
  }

  @Nullable
  private String newest() {
    long version = hint();
    String newest = find(version);
    if (newest == null) {
      version = greatestListed();
      newest = find(version);
      if (newest == null && version > 0) {
        throw new NotFoundException("%s is gone", file("v" + version + ENDINGS.get(0)));
      }
    }
    // The hint is written after the commit, so it may lag.
    for (String next = newest; next != null; next = find(++version)) {
      newest = next;
    }
    return newest;
  }

  private long hint() {
    try (InputStream in = io.newInputFile(file(HINT)).newStream()) {
      return Long.parseLong(new String(in.readAllBytes(), UTF_8).trim());
    } catch (IOException | NotFoundException | NumberFormatException e) {
      return 0;
    }
  }

  private long greatestListed() {
    List<String> names = Lists.map(Storage.list(io, folder + "/metadata"), Storage::nameOf);
    List<String> versions = Lists.filter(names, name -> TableFiles.metadataNumber(name) >= 0);
    List<String> byPath = Lists.filter(versions, name -> name.startsWith("v"));
    if (byPath.isEmpty() && !versions.isEmpty()) {
      throw new RunException(
          Kind.BAD_INPUT,
          folder
              + " belongs to an Iceberg catalog, which alone knows its current version: give"
              + " the table's name, and the catalog as options");
    }
    return byPath.stream().mapToLong(TableFiles::metadataNumber).max().orElse(0);
  }

  @Nullable
  private String find(long version) {
    return ENDINGS.stream()
        .map(ending -> file("v" + version + ending))
        .filter(location -> version > 0 && io.newInputFile(location).exists())
        .findFirst()
        .orElse(null);
  }

  private String file(String name) {
    return folder + "/metadata/" + name;
  }

  @Override
  public String folder(@Nullable TableMetadata table) {
    if (!Storage.isLocal(folder)) {
      throw new RunException(
          Kind.UNSUPPORTED,
          folder
              + " cannot be written by its path, since a commit there would need an atomic"
              + " rename: a catalog is needed (the option type: jdbc, rest or hive)");
    }
    if (table != null && !isHere(table.location())) {
      throw new RunException(
          Kind.WRITE_FAILED,
          folder
              + " was copied or moved from "
              + table.location()
              + ", where its metadata still looks for its files: delete it to have it made anew");
    }
    return folder;
  }

  private boolean isHere(String location) {
    try {
      return Storage.isLocal(location)
          && Files.isSameFile(Storage.local(location), Path.of(folder));
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public TableMetadata blank(Schema schema, PartitionSpec spec, Map<String, String> properties) {
    return TableMetadata.newTableMetadata(schema, spec, folder, properties);
  }

  @Override
  public boolean takesAnyMetadata() {
    return true;
  }

  @Override
  public void swap(@Nullable TableMetadata base, TableMetadata next) {
    long version =
        base == null
            ? 1
            : TableFiles.metadataNumber(Storage.nameOf(base.metadataFileLocation())) + 1;
    byte[] json = TableMetadataParser.toJson(next).getBytes(UTF_8);
    try {
      if (find(version) != null || !metadata().create("v" + version + ENDINGS.get(0), json)) {
        throw new CommitFailedException("version %d exists", version);
      }
    } catch (Folder.UndecidedException e) {
      throw new UncheckedIOException(e);
    } catch (IOException e) {
      throw new NotCommitted(e);
    }
    if (writeHint(version) && base != null) {
      deleteUnlisted(base, next);
    }
  }

  /** Deletes the metadata files that have dropped out of the table's log, as a catalog does. */
  private void deleteUnlisted(TableMetadata base, TableMetadata next) {
    if (next.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)) {
      Set<TableMetadata.MetadataLogEntry> listed = new HashSet<>(next.previousFiles());
      for (TableMetadata.MetadataLogEntry entry : base.previousFiles()) {
        if (!listed.contains(entry)) {
          // If this fails, tidying deletes it later.
          new File(file(Storage.nameOf(entry.file()))).delete();
        }
      }
    }
  }

  /** Returns false if it fails, which readers get over while the version it names is there. */
  private boolean writeHint(long version) {
    try {
      LocalFile.deleteChecksum(Path.of(file(HINT)));
      metadata().write(HINT, Long.toString(version).getBytes(UTF_8));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private Folder metadata() {
    return new LocalFolder(Path.of(folder, "metadata"));
  }
}
