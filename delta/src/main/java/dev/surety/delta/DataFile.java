package dev.surety.delta;

import dev.surety.core.store.Folder;
import dev.surety.core.store.StoredFile;
import java.net.URI;
import java.util.List;
import javax.annotation.Nullable;

/** A file as an action of the log names it: one that is added or removed, or one of the feed. */
final class DataFile {
  private final Json action;
  private final String location;

  @Nullable private Schema describedFor;
  @Nullable private StoredFile described;

  DataFile(Json action, Folder folder) {
    this.action = action;
    URI uri = URI.create(action.text("path"));
    if (uri.isAbsolute() || action.text("path").startsWith("/")) {
      location =
          folder
              .nameOf(uri)
              .orElseThrow(() -> new UnsupportedFeature("files that are stored elsewhere"));
    } else {
      location = uri.getPath();
    }
  }

  /** Its name in the table's folder. */
  String location() {
    return location;
  }

  Json action() {
    return action;
  }

  /** False if its rows only moved from one file to another. */
  boolean changesRows() {
    return !action.isFalse("dataChange");
  }

  /** A file lives through many versions, which mostly share their schema. */
  synchronized StoredFile describe(Schema schema, Partitions partitions) {
    if (described == null || describedFor != schema) {
      if (action.has("deletionVector")) {
        throw Features.refuse("deletionVectors");
      }
      Statistics statistics = new Statistics(action.get("stats"), schema.fields());
      described =
          new StoredFile(
              location,
              action.number("size"),
              statistics.rows(),
              partitions.read(action.object("partitionValues"), schema),
              statistics::bounds,
              List.of());
      describedFor = schema;
    }
    return described;
  }
}
