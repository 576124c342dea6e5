package dev.surety.iceberg;

import static java.util.Objects.requireNonNull;

import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    folder().move(file, name());
  }

  private Folder folder() {
    return new LocalFolder(requireNonNull(path.toAbsolutePath().getParent()));
  }

  private String name() {
    return Storage.nameOf(location);
  }

  /** Hadoop keeps a checksum beside what it writes, and refuses a file that no longer fits it. */
  static void deleteChecksum(Path file) throws IOException {
    Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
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
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    return new PositionOutputStream() {
      private boolean closed;

      @Override
      public long getPos() {
        return content.size();
      }

      @Override
      public void write(int value) {
        content.write(value);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        content.write(bytes, offset, length);
      }

      @Override
      public void close() throws IOException {
        if (!closed) {
          closed = true;
          folder().write(name(), content.toByteArray());
        }
      }
    };
  }
}
