package dev.surety.duckdb.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.engine.RunException;
import dev.surety.duckdb.source.TempDatabase;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A Parquet file as it was when opened, whatever takes its place later. A hard link would do that
 * too, but to those who read the file as a source it looks like a change.
 */
final class OpenFile {
  private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);
  private static final int TAIL = Integer.BYTES + MAGIC.length;

  /** A file with the same footer and no rows. */
  final Path footer;

  /** Where {@link #fetch} puts a copy. */
  final Path copy;

  private final Path file;
  private final FileChannel channel;

  OpenFile(Path file, TempDatabase database) throws IOException {
    this.file = file;
    this.channel = database.closing(FileChannel.open(file));
    this.copy = database.newFile();
    this.footer = Files.write(database.newFile(), MAGIC);
    ByteBuffer tail = ByteBuffer.allocate(TAIL).order(ByteOrder.LITTLE_ENDIAN);
    channel.read(tail, Math.max(0, channel.size() - TAIL));
    if (ByteBuffer.wrap(MAGIC).equals(tail.position(Integer.BYTES))) {
      append(Math.max(0, channel.size() - TAIL - Math.max(0, tail.getInt(0))), footer);
    }
  }

  /** The file at a location, which is made now if it is the {@link #copy}. */
  Path fetch(String location) {
    try {
      if (location.equals(copy.toString())) {
        Files.deleteIfExists(copy);
        append(0, copy);
      }
      return Path.of(location);
    } catch (IOException e) {
      throw new RunException(RunException.Kind.BAD_INPUT, file + " cannot be read: " + e, e);
    }
  }

  private void append(long from, Path target) throws IOException {
    try (FileChannel out =
        FileChannel.open(target, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      for (long at = from; at < channel.size(); ) {
        at += channel.transferTo(at, Long.MAX_VALUE, out);
      }
    }
  }
}
