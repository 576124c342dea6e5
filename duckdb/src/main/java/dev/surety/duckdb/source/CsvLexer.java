package dev.surety.duckdb.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import javax.annotation.Nullable;

/**
 * Splits a CSV file into records. DuckDB reads the rows; this finds the header, and the lines and
 * quotes that DuckDB does not tell of.
 */
final class CsvLexer implements Closeable {
  /** The size in bytes past which a record is taken to come from a quote that is never closed. */
  static final int LONGEST_RECORD = 1 << 25;

  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final int END = -1;

  private final DataFile file;
  private final InputStream input;
  private final byte[] delimiter;
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private long line = 1;

  private byte[] cell = new byte[256];
  private int cellSize;
  private int recordSize;
  private long recordLine;
  @Nullable private String flaw;

  CsvLexer(DataFile file, String delimiter) throws IOException {
    this.file = file;
    this.input = file.open();
    this.delimiter = delimiter.getBytes(StandardCharsets.UTF_8);
    accept(BYTE_ORDER_MARK);
  }

  /** Passes over lines, whatever they hold. */
  void skipLines(long count) throws IOException {
    long until = line + count;
    while (line < until && peek(0) != END) {
      advance();
    }
  }

  /** The next record, or null at the end of the file. */
  @Nullable
  CsvRecord next() throws IOException {
    if (peek(0) == END) {
      return null;
    }
    recordLine = line;
    recordSize = 0;
    flaw = null;
    List<String> cells = new ArrayList<>();
    BitSet quoted = new BitSet();
    do {
      quoted.set(cells.size(), readCell());
      try {
        cells.add(decoder.decode(ByteBuffer.wrap(cell, 0, cellSize)).toString());
      } catch (CharacterCodingException e) {
        throw file.badInput(line, "the text is not UTF-8; save the file in that encoding");
      }
    } while (accept(delimiter));
    skipLines(1);
    return new CsvRecord(recordLine, cells, quoted, flaw);
  }

  /** Reads up to the next delimiter or line end, and tells whether the cell was in quotes. */
  private boolean readCell() throws IOException {
    cellSize = 0;
    while (peek(0) == ' ' && !isAtCellEnd()) {
      keep(advance());
    }
    boolean quoted = peek(0) == '"';
    if (quoted) {
      cellSize = 0;
      readQuoted();
      while (peek(0) == ' ' && !isAtCellEnd()) {
        advance();
      }
      if (!isAtCellEnd()) {
        flaw = "text follows a closing quote; write a quote inside quotes twice";
      }
    }
    while (!isAtCellEnd()) {
      keep(advance());
    }
    return quoted;
  }

  private void readQuoted() throws IOException {
    advance();
    while (peek(0) != END) {
      int next = advance();
      if (next == '"' && peek(0) != '"') {
        return;
      }
      keep(next == '"' ? advance() : next);
    }
    flaw = "a quote is never closed";
  }

  private void keep(int next) {
    if (++recordSize > LONGEST_RECORD) {
      throw file.badInput(recordLine, "the row is longer than 32 MB, or a quote is never closed");
    }
    if (cellSize == cell.length) {
      cell = Arrays.copyOf(cell, 2 * cellSize);
    }
    cell[cellSize++] = (byte) next;
  }

  private boolean isAtCellEnd() throws IOException {
    int next = peek(0);
    return next == END || next == '\n' || next == '\r' || isAt(delimiter);
  }

  private boolean accept(byte[] bytes) throws IOException {
    boolean found = isAt(bytes);
    position += found ? bytes.length : 0;
    return found;
  }

  private boolean isAt(byte[] bytes) throws IOException {
    for (int i = 0; i < bytes.length; i++) {
      if (peek(i) != Byte.toUnsignedInt(bytes[i])) {
        return false;
      }
    }
    return true;
  }

  private int advance() throws IOException {
    int next = peek(0);
    position++;
    if (next == '\n' || (next == '\r' && peek(0) != '\n')) {
      line++;
    }
    return next;
  }

  private int peek(int ahead) throws IOException {
    if (position + ahead >= limit) {
      limit -= position;
      System.arraycopy(buffer, position, buffer, 0, limit);
      position = 0;
      limit += input.readNBytes(buffer, limit, buffer.length - limit);
    }
    return position + ahead < limit ? Byte.toUnsignedInt(buffer[position + ahead]) : END;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
