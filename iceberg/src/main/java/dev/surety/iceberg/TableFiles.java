package dev.surety.iceberg;

import dev.surety.core.store.LocalFolder;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells files apart by their names. Those that Surety writes say so, and say when. */
final class TableFiles {
  static final String LOCK = "surety.lock";
  static final String UNUSED_LIST = "surety-unused.txt";

  private static final Pattern OURS = Pattern.compile("surety-(\\d{1,18})-.*");
  private static final Pattern METADATA =
      Pattern.compile(
          "(?:v(\\d{1,18})|(\\d{1,18})-[-0-9a-f]+)(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");

  private TableFiles() {}

  static String newDataFile() {
    return marked(UUID.randomUUID() + ".parquet");
  }

  static String marked(String uniqueName) {
    return "surety-" + System.currentTimeMillis() + "-" + uniqueName;
  }

  /** When Surety wrote the file, if it did. */
  static OptionalLong writtenAt(String name) {
    Matcher matcher = OURS.matcher(name);
    return matcher.matches()
        ? OptionalLong.of(Long.parseLong(matcher.group(1)))
        : OptionalLong.empty();
  }

  /** The version in the name of a metadata file, or -1 for any other file. */
  static long metadataNumber(String name) {
    Matcher matcher = METADATA.matcher(name);
    return matcher.matches() ? Long.parseLong(matcher.group(matcher.group(1) == null ? 2 : 1)) : -1;
  }

  /** Whether an attempt to make the table, failed or still under way, may have left the file. */
  static boolean mayPrecedeTable(String name) {
    return writtenAt(name).isPresent()
        || LocalFolder.isUnfinished(name)
        || name.equals(LOCK)
        || metadataNumber(name) == 0;
  }
}
