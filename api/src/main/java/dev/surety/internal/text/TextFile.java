package dev.surety.internal.text;

import dev.surety.BadInputException;
import dev.surety.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.annotation.Nullable;

/** The text of one of a project's files. */
public final class TextFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final int LONGEST_QUOTE = 80;
  private static final long MAX_BYTES = 64L << 20;

  private final String name;
  private final String prefix;
  private final String text;
  private final int[] lineStarts;

  public TextFile(String name, String content) {
    this.name = name;
    this.prefix = content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.text = content.substring(prefix.length());
    this.lineStarts = lineStarts(text);
  }

  /**
   * Reads the file {@code name} of a project.
   *
   * @param namedAt the place that asks for the file, if any
   */
  public static TextFile read(Path folder, String name, @Nullable Location namedAt) {
    try {
      Path path = folder.resolve(name);
      if (Files.size(path) > MAX_BYTES) {
        throw new BadInputException("too_large", name + " is larger than 64 MB", namedAt, null);
      }
      return new TextFile(name, Files.readString(path));
    } catch (IOException e) {
      throw Diagnostics.fileError("read", name, e, namedAt);
    }
  }

  private static int[] lineStarts(String text) {
    int[] starts = new int[16];
    int count = 1;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
      }
      starts[count++] = end + 1;
    }
    return Arrays.copyOf(starts, count);
  }

  public String name() {
    return name;
  }

  /** The text, without a byte order mark. */
  public String text() {
    return text;
  }

  /** The text as it stands on disk. */
  public String content() {
    return prefix + text;
  }

  /** The same file with another text. */
  public TextFile withText(String other) {
    return new TextFile(name, prefix + other);
  }

  /** The whole text. */
  public Snippet snippet() {
    return new Snippet(text, this::locate);
  }

  /** The place at an offset, in chars. */
  public Location locate(int position) {
    int offset = Math.max(0, Math.min(position, text.length()));
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    int start = lineStarts[line];
    int end = line + 1 < lineStarts.length ? lineStarts[line + 1] : text.length();
    int from = wholeCharacter(Math.max(start, offset - LONGEST_QUOTE));
    int to = wholeCharacter(Math.min(end, offset + LONGEST_QUOTE));
    return new Location(
        name,
        line + 1,
        text.codePointCount(start, offset) + 1,
        (from > start ? "..." : "") + text.substring(from, offset),
        text.substring(offset, Math.max(offset, to)).stripTrailing() + (to < end ? "..." : ""));
  }

  private int wholeCharacter(int offset) {
    return offset < text.length() && Character.isLowSurrogate(text.charAt(offset))
        ? offset - 1
        : offset;
  }
}
