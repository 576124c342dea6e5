package dev.surety.iceberg;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** A file to be written on the local disk, which outlasts a power cut once it is closed. */
final class LocalFile implements OutputFile {
  private final String location;
  private final Path path;

  LocalFile(String location) {
    this.location = location;
    this.path = Storage.local(location);
  }

  /** Moves a file here. */
  void take(Path file) throws IOException {
    makeFolder(folderOf(path));
    Files.move(file, path);
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    syncFolder(folderOf(path));
  }

  static void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(folderOf(folder));
      Files.createDirectories(folder);
      syncFolder(folderOf(folder));
    }
  }

  static void syncFolder(Path folder) throws IOException {
    // Windows cannot open a folder, and needs no such sync.
    if (File.separatorChar == '/') {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  /** Hadoop keeps a checksum beside what it writes, and refuses a file that no longer fits it. */
  static void deleteChecksum(Path file) throws IOException {
    Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
  }

  private static Path folderOf(Path path) {
    return requireNonNull(path.toAbsolutePath().getParent());
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public String toString() {
    return location;
  }

  @Override
  public InputFile toInputFile() {
    InputFile file = org.apache.iceberg.Files.localInput(path.toFile());
    return new InputFile() {
      @Override
      public long getLength() {
        return file.getLength();
      }

      @Override
      public SeekableInputStream newStream() {
        return file.newStream();
      }

      /** As the table spells it, since catalogs compare it with their own record. */
      @Override
      public String location() {
        return location;
      }

      @Override
      public boolean exists() {
        return file.exists();
      }

      @Override
      public String toString() {
        return location;
      }
    };
  }

  @Override
  public PositionOutputStream create() {
    if (Files.exists(path)) {
      throw new AlreadyExistsException("%s exists already", location);
    }
    return createOrOverwrite();
  }

  @Override
  public PositionOutputStream createOrOverwrite() {
    try {
      makeFolder(folderOf(path));
      return new SyncedStream(new FileOutputStream(path.toFile()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class SyncedStream extends PositionOutputStream {
    private final FileOutputStream file;
    private final OutputStream buffered;
    private long position;
    private boolean closed;

    SyncedStream(FileOutputStream file) {
      this.file = file;
      this.buffered = new BufferedOutputStream(file, 1 << 16);
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      buffered.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      buffered.write(bytes, offset, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        try (file) {
          buffered.flush();
          file.getFD().sync();
        }
        syncFolder(folderOf(path));
      }
    }
  }
}
