package dev.surety.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Literal;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** Names the data files that Surety writes, and tells them from all others in a table's folder. */
final class OwnFiles {
  private static final Pattern NAME = Pattern.compile("surety-[-0-9a-f]{36}\\.parquet");

  /** The log holds the partition's values. The folder's name is only for people. */
  private static final int LONGEST_PART = 100;

  private final List<String> own = new ArrayList<>();
  private final List<String> others = new ArrayList<>();

  /** Lists a table's folder, but for its log. */
  OwnFiles(Folder folder) throws IOException {
    walk(folder, "");
  }

  static String newName(Map<String, Literal> partition) {
    StringBuilder name = new StringBuilder();
    new TreeMap<>(partition)
        .forEach(
            (column, value) -> {
              String text = Partitions.write(column, value);
              name.append(escape(column)).append('=');
              name.append(text == null ? "__HIVE_DEFAULT_PARTITION__" : escape(text)).append('/');
            });
    return name + "surety-" + UUID.randomUUID() + ".parquet";
  }

  private static String escape(String text) {
    String escaped = URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    return escaped.length() <= LONGEST_PART
        ? escaped
        : escaped.substring(0, LONGEST_PART).replaceFirst("%.?$", "");
  }

  private void walk(Folder folder, String within) throws IOException {
    List<String> names = folder.list(within);
    if (!within.isEmpty() && (names.contains(LogListing.FOLDER) || names.contains("metadata/"))) {
      // Another table lives here.
      others.add(within);
      return;
    }
    for (String name : names) {
      if (name.endsWith("/") && name.contains("=")) {
        walk(folder, within + name);
      } else if (NAME.matcher(name).matches() || LocalFolder.isUnfinished(name)) {
        own.add(within + name);
      } else if (!name.equals(LogListing.FOLDER) && !name.startsWith(".")) {
        others.add(within + name);
      }
    }
  }

  List<String> own() {
    return own;
  }

  /** What else is there, hidden files apart. */
  List<String> others() {
    return others;
  }
}
