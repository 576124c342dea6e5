package dev.surety.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes a log as other writers do. In an action's text, {@code '} stands for a double quote. */
final class ForeignLog {
  static final String PROTOCOL = "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}";

  private final Path table;

  ForeignLog(Path table) {
    this.table = table;
  }

  /** Columns are given as {@code name:type}. */
  static String metadata(String partitionedBy, String properties, String... columns) {
    List<Json> fields =
        Lists.map(
            List.of(columns),
            column -> {
              String[] parts = column.split(":", 2);
              return DeltaTypes.field(
                  parts[0], parts[1].startsWith("{") ? Json.read(json(parts[1])) : parts[1]);
            });
    return String.format(
        "{'metaData':{'id':'t','format':{'provider':'parquet'},'schemaString':'%s',"
            + "'partitionColumns':[%s],'configuration':{%s}}}",
        DeltaTypes.struct(fields).toString().replace("\"", "\\\""), partitionedBy, properties);
  }

  static String add(String path) {
    return file("add", path, "'dataChange':true");
  }

  static String remove(String path) {
    return "{'remove':{'path':'" + path + "','dataChange':true}}";
  }

  static String file(String kind, String path, String rest) {
    return "{'" + kind + "':{'path':'" + path + "','size':4," + rest + "}}";
  }

  static String json(String text) {
    return text.replace('\'', '"');
  }

  /** Commits the next version, makes the files that it adds, and returns the version as read. */
  String commit(String... actions) throws IOException {
    write(actions);
    return Tables.at(table).latest().orElseThrow().version().number();
  }

  void write(String... actions) throws IOException {
    Folder folder = new LocalFolder(table);
    long version = new LogListing(folder).newest() + 1;
    byte[] text = json(String.join("\n", actions)).getBytes(UTF_8);
    folder.write(LogListing.commit(version), text);
    LogEntry entry = new LogEntry(version, "", Json.readAll(text), folder);
    for (DataFile file : Lists.concat(entry.added(), entry.feed())) {
      folder.write(file.location(), new byte[4]);
    }
  }
}
