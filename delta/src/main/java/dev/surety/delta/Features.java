package dev.surety.delta;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Commit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a table asks of those who read and write it. */
final class Features {
  private static final String COLUMN_MAPPING = "columnMapping";

  /** Column mapping is told by its property, since a table may allow it and not use it. */
  private static final Set<String> HARMLESS = Set.of("vacuumProtocolCheck", COLUMN_MAPPING);

  private static final Map<String, String> IN_WORDS =
      Map.of(
          COLUMN_MAPPING,
          "column mapping",
          "deletionVectors",
          "deletion vectors",
          "v2Checkpoint",
          "V2 checkpoints",
          "timestampNtz",
          "timestamps without a time zone");

  private Features() {}

  static void requireReadable(Json protocol, Json metadata) {
    List<String> unread =
        new ArrayList<>(
            Lists.filter(
                protocol.list("readerFeatures", String.class), name -> !HARMLESS.contains(name)));
    Map<String, String> properties = metadata.object("configuration").texts();
    if (!properties.getOrDefault("delta.columnMapping.mode", "none").equalsIgnoreCase("none")) {
      unread.add(COLUMN_MAPPING);
    }
    if (protocol.number("minReaderVersion") > 3) {
      unread.add("reader version " + protocol.number("minReaderVersion"));
    }
    String format = metadata.object("format").texts().getOrDefault("provider", "parquet");
    if (!format.equalsIgnoreCase("parquet")) {
      unread.add(format + " files");
    }
    if (!unread.isEmpty()) {
      throw refuse(unread.toArray(new String[0]));
    }
  }

  static UnsupportedFeature refuse(String... features) {
    return new UnsupportedFeature(
        String.join(
            " and ",
            Lists.map(
                List.of(features),
                name ->
                    IN_WORDS.containsKey(name) ? IN_WORDS.get(name) + " (" + name + ")" : name)));
  }

  /** What another writer has turned on that a commit of ours would not honour. */
  static Optional<String> against(Commit commit, Snapshot base) {
    long writer = base.protocol().number("minWriterVersion");
    if (writer > 2) {
      List<String> features = base.protocol().list("writerFeatures", String.class);
      return Optional.of(
          "it needs writer version " + writer + (features.isEmpty() ? "" : " with " + features));
    }
    if (base.metadata().text("schemaString").contains("\"delta.invariants\"")) {
      return Optional.of("it has column invariants");
    }
    boolean appendOnly = Boolean.parseBoolean(base.properties().get("delta.appendOnly"));
    return appendOnly && commit.changesRows() && !commit.removed().isEmpty()
        ? Optional.of("delta.appendOnly is set")
        : Optional.empty();
  }
}
