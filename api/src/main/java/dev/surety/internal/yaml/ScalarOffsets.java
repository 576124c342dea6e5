package dev.surety.internal.yaml;

import dev.surety.Location;
import java.util.function.IntFunction;
import javax.annotation.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.ScalarNode;

/**
 * Finds the characters of a scalar's value in its file, past quotes, escapes, indentation and
 * folded lines. Every character but white space stands in the file in order, so one walk aligns
 * them.
 */
final class ScalarOffsets implements IntFunction<Location> {
  private final YamlDocument document;
  private final ScalarNode scalar;

  /** Made on first use, since most scalars are never pointed at. */
  @Nullable private volatile int[] offsets;

  ScalarOffsets(YamlDocument document, ScalarNode scalar) {
    this.document = document;
    this.scalar = scalar;
  }

  @Override
  public Location apply(int position) {
    int[] known = offsets;
    if (known == null) {
      known = align();
      offsets = known;
    }
    return document.file().locate(known[position]);
  }

  private int[] align() {
    String raw = document.file().text();
    String value = scalar.getValue();
    int end = document.offset(scalar.getEndMark());
    int[] aligned = new int[value.length() + 1];
    int at = contentStart(raw, end);
    for (int i = 0; i < value.length(); i++) {
      int next = skipLayout(raw, at, end);
      boolean escaped = next < end && isEscape(raw.charAt(next));
      if (isBlank(value.charAt(i)) && !(escaped && escapesBlank(raw, next))) {
        aligned[i] = at;
        continue;
      }
      aligned[i] = next;
      if (escaped && raw.charAt(next + 1) == 'U' && Character.isHighSurrogate(value.charAt(i))) {
        aligned[++i] = next;
      }
      at = Math.min(end, next + (escaped ? escapeLength(raw.charAt(next + 1)) : 1));
    }
    aligned[value.length()] = at;
    return aligned;
  }

  /** Skips an anchor, a tag, and the opening quote or the header of a block. */
  private int contentStart(String raw, int end) {
    int at = document.offset(scalar.getStartMark());
    while (at < end && (raw.charAt(at) == '&' || raw.charAt(at) == '!')) {
      while (at < end && !isBlank(raw.charAt(at))) {
        at++;
      }
      at = skipLayout(raw, at, end);
    }
    ScalarStyle style = scalar.getScalarStyle();
    if (style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED) {
      return skipLayout(raw, Math.max(at, raw.indexOf('\n', at)), end);
    }
    return style == ScalarStyle.PLAIN ? at : at + 1;
  }

  /** Skips white space and escaped line breaks. */
  private int skipLayout(String raw, int from, int end) {
    int at = from;
    while (at < end
        && (isBlank(raw.charAt(at))
            || (isEscape(raw.charAt(at))
                && "\r\n".indexOf(raw.charAt(at + 1)) >= 0
                && at + 1 < end))) {
      at++;
    }
    return at;
  }

  private boolean isEscape(char c) {
    return (c == '\\' && scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED)
        || (c == '\'' && scalar.getScalarStyle() == ScalarStyle.SINGLE_QUOTED);
  }

  private static boolean escapesBlank(String raw, int at) {
    char kind = raw.charAt(at + 1);
    int length = escapeLength(kind);
    return length == 2
        ? "nrt \t".indexOf(kind) >= 0
        : isBlank(Integer.parseInt(raw.substring(at + 2, at + length), 16));
  }

  private static int escapeLength(char kind) {
    int numeric = "xuU".indexOf(kind);
    return numeric < 0 ? 2 : 2 + (2 << numeric);
  }

  private static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
  }
}
