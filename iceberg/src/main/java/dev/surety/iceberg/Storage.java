package dev.surety.iceberg;

import dev.surety.core.store.RemoteStorage;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.hadoop.HadoopOutputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SupportsPrefixOperations;

/**
 * Iceberg's way to files. Local ones bypass Hadoop, which forks a process for each that it writes
 * and syncs none. It is public only because catalogs make it by name.
 */
public final class Storage implements FileIO, SupportsPrefixOperations {
  private static final long serialVersionUID = 1L;
  private static final Pattern SCHEME = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+:/");

  /** Hadoop's own cache would give one table the credentials of another in the same bucket. */
  private static final Map<List<Object>, FileSystem> FILE_SYSTEMS = new ConcurrentHashMap<>();

  private Map<String, String> settings = Map.of();

  @Override
  public void initialize(Map<String, String> options) {
    settings = hadoopOptions(options);
  }

  static boolean isOption(String key) {
    return key.startsWith("fs.");
  }

  static boolean isLocal(String location) {
    return location.startsWith("file:") || !SCHEME.matcher(location).find();
  }

  /** Iceberg's locations look like URIs, but are not escaped. */
  static Path local(String location) {
    return Path.of(location.replaceFirst("^file:(//(localhost)?(?=/))?", ""));
  }

  static String nameOf(String location) {
    return location.substring(location.lastIndexOf('/') + 1);
  }

  /** What lies in a folder and those below it, or nothing if {@code io} cannot list. */
  static List<String> list(FileIO io, String folder) {
    List<String> locations = new ArrayList<>();
    if (io instanceof SupportsPrefixOperations) {
      ((SupportsPrefixOperations) io)
          .listPrefix(folder + "/")
          .forEach(file -> locations.add(file.location()));
    }
    return locations;
  }

  /** Hadoop's usual configuration, with the options that are for it. */
  static Configuration configuration(Map<String, String> options) {
    Configuration configuration = new Configuration();
    hadoopOptions(options).forEach(configuration::set);
    return configuration;
  }

  private static Map<String, String> hadoopOptions(Map<String, String> options) {
    Map<String, String> chosen = new HashMap<>(options);
    chosen.keySet().removeIf(key -> !isOption(key));
    return Map.copyOf(chosen);
  }

  @Override
  public InputFile newInputFile(String location) {
    return isLocal(location)
        ? new LocalFile(location).toInputFile()
        : HadoopInputFile.fromLocation(location, fileSystem(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return isLocal(location)
        ? new LocalFile(location)
        : HadoopOutputFile.fromLocation(location, fileSystem(location));
  }

  @Override
  public void deleteFile(String location) {
    try {
      if (isLocal(location)) {
        LocalFile.deleteChecksum(local(location));
        Files.deleteIfExists(local(location));
      } else {
        fileSystem(location).delete(new org.apache.hadoop.fs.Path(location), false);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives neither sizes nor times, which would cost a call for each local file. */
  @Override
  public Iterable<FileInfo> listPrefix(String folder) {
    List<FileInfo> found = new ArrayList<>();
    if (isLocal(folder)) {
      collect(local(folder).toFile(), found);
      return found;
    }
    try {
      RemoteIterator<LocatedFileStatus> files =
          fileSystem(folder).listFiles(new org.apache.hadoop.fs.Path(folder), true);
      while (files.hasNext()) {
        found.add(new FileInfo(files.next().getPath().toString(), 0, 0));
      }
      return found;
    } catch (FileNotFoundException e) {
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Unlike {@link Files#walk}, this does not mind a file that is deleted meanwhile. */
  private static void collect(File folder, List<FileInfo> found) {
    File[] entries = folder.listFiles();
    if (entries == null && folder.exists() && folder.listFiles() == null) {
      throw new UncheckedIOException(new IOException(folder + " is no folder that can be read"));
    }
    for (File entry : entries == null ? new File[0] : entries) {
      if (entry.isDirectory()) {
        collect(entry, found);
      } else {
        found.add(new FileInfo(entry.getPath(), 0, 0));
      }
    }
  }

  @Override
  public void deletePrefix(String folder) {
    list(this, folder).forEach(this::deleteFile);
  }

  private FileSystem fileSystem(String location) {
    URI uri = new org.apache.hadoop.fs.Path(location).toUri();
    return FILE_SYSTEMS.computeIfAbsent(
        Arrays.asList(uri.getScheme(), uri.getAuthority(), settings), key -> open(uri));
  }

  private FileSystem open(URI uri) {
    // This refuses any other scheme, so that a table's metadata cannot send us to just any server.
    Map<String, String> remote = RemoteStorage.of(uri.toString()).hadoopSettings(settings);
    Configuration configuration = configuration(settings);
    remote.forEach(configuration::set);
    try {
      return FileSystem.newInstance(uri, configuration);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
