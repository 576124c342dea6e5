package dev.surety.delta;

import dev.surety.core.plan.LiteralText;
import dev.surety.core.store.Folder;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.source.TempDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** Reads and writes the Parquet files that each sum up the log as far as one version. */
final class Checkpoints {
  /** Where other readers look first. */
  static final String POINTER = LogListing.FOLDER + "_last_checkpoint";

  private static final int USUAL_INTERVAL = 100;

  private Checkpoints() {}

  /**
   * The actions that make up the version, as a commit would spell them. DuckDB reads them, since it
   * is running anyway, and keeps the fields that are newer than Delta Standalone.
   */
  static List<Json> read(Folder folder, List<String> parts) throws IOException {
    List<Json> actions = new ArrayList<>();
    Path scratch = Files.createTempDirectory("surety-");
    try (Connection connection = DuckDb.open(Map.of("threads", "1"));
        Statement statement = connection.createStatement()) {
      for (String part : parts) {
        // DuckDB would take these characters for a pattern.
        String path = folder.fetch(part, scratch).toString().replaceAll("[*?\\[]", "[$0]");
        try (ResultSet rows =
            statement.executeQuery(
                "SELECT CAST(to_json(actions) AS VARCHAR) FROM ("
                    + "SELECT COLUMNS('^(add|metaData|protocol)$') FROM read_parquet("
                    + LiteralText.quote(path)
                    + ", hive_partitioning = false)) actions"
                    + " WHERE NOT regexp_full_match(to_json(actions), '[{](\"\\w+\":null,?)*[}]')")) {
          while (rows.next()) {
            actions.add(Json.read(rows.getString(1)));
          }
        }
      }
    } catch (SQLException | NoSuchFileException e) {
      throw new IllegalArgumentException(parts.get(0) + " cannot be read as a checkpoint", e);
    } finally {
      TempDatabase.remove(scratch.toFile());
    }
    return actions;
  }

  static boolean isReadable(Folder folder, List<String> parts) throws IOException {
    try {
      return !read(folder, parts).isEmpty();
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  static boolean isDue(Snapshot snapshot) {
    String wanted = snapshot.properties().getOrDefault("delta.checkpointInterval", "");
    int interval = wanted.matches("[1-9]\\d{0,8}") ? Integer.parseInt(wanted) : USUAL_INTERVAL;
    return snapshot.number() > 0 && snapshot.number() % interval == 0;
  }

  /**
   * The library works on a copy of the log's end, so that only {@link Folder} touches the table.
   */
  static void write(Folder folder, long version) throws IOException {
    NavigableMap<Long, List<String>> earlier = new LogListing(folder).checkpoints();
    Map.Entry<Long, List<String>> last = earlier.lowerEntry(version);
    while (last != null && !isReadable(folder, last.getValue())) {
      last = earlier.lowerEntry(last.getKey());
    }
    List<String> needed = new ArrayList<>(last == null ? List.of() : last.getValue());
    for (long each = last == null ? 0 : last.getKey() + 1; each <= version; each++) {
      needed.add(LogListing.commit(each));
    }
    Path copy = Files.createTempDirectory("surety-");
    try {
      Files.createDirectory(copy.resolve(LogListing.FOLDER));
      for (String name : needed) {
        Files.copy(folder.fetch(name, copy), copy.resolve(name));
      }
      Standalone.checkpoint(copy);
      folder.move(copy.resolve(LogListing.checkpoint(version)), LogListing.checkpoint(version));
      folder.move(copy.resolve(POINTER), POINTER);
    } finally {
      TempDatabase.remove(copy.toFile());
    }
  }
}
