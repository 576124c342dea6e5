package dev.surety.internal.project;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.Location;
import dev.surety.core.plan.Lists;
import dev.surety.duckdb.table.ParquetSink;
import dev.surety.duckdb.version.SinkData;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** The {@code sink} of a model. */
public final class SinkSpec {
  private static final List<String> STORES = List.of("delta", "iceberg", "parquet");
  private static final List<String> KEYS =
      Lists.concat(STORES, List.of("partition_by", "retention", "options", "reproducible"));
  private static final Pattern SPAN = Pattern.compile("(?i)(\\d{1,5}) *(hour|day)s?");

  private final Snippet location;
  private final Place place;
  @Nullable private final Snippet reproducible;

  SinkSpec(YamlNode node, Path folder) {
    Map<String, YamlNode> fields = node.fields("sink", KEYS);
    String store =
        Entries.oneOf(fields, STORES, "a sink")
            .orElseThrow(
                () ->
                    new BadInputException(
                        "bad_value",
                        "a sink has no location",
                        node.location(),
                        "give delta, iceberg or parquet"));
    Snippet where = requireNonNull(Entries.text(fields, store));
    Map<String, Snippet> options = Stores.options(fields.get("options"));
    if (store.equals("parquet") && !options.isEmpty()) {
      throw where.error("bad_value", "a Parquet sink has no options", null);
    }
    Place found =
        store.equals("parquet")
            ? Place.plain(() -> file(folder, where))
            : Place.table(
                store, folder, () -> Locations.expand(where), () -> Stores.expand(options));
    YamlNode partitions = fields.get("partition_by");
    if (partitions != null) {
      List<YamlNode> columns =
          partitions.isList() ? partitions.items("partition_by") : List.of(partitions);
      found =
          found.partitionedBy(
              Lists.map(columns, column -> column.text("a column").text()), partitions.location());
    }
    Snippet retention = Entries.text(fields, "retention");
    this.place = retention == null ? found : found.retaining(span(retention), retention.location());
    this.location = where;
    this.reproducible = Entries.text(fields, "reproducible");
  }

  private static SinkData file(Path folder, Snippet where) {
    String path = Locations.expand(where);
    if (path.contains("://")) {
      throw where.error(
          "bad_value",
          "a Parquet sink must be a local file, since it commits by a rename",
          "use a Delta or Iceberg sink");
    }
    return new ParquetSink(folder.resolve(path));
  }

  private static Duration span(Snippet text) {
    Matcher span = SPAN.matcher(text.text());
    if (!span.matches()) {
      throw text.error(
          "bad_value", "retention cannot be " + text.text(), "write it as 7 days or 12 hours");
    }
    long count = Long.parseLong(span.group(1));
    return span.group(2).equalsIgnoreCase("day") ? Duration.ofDays(count) : Duration.ofHours(count);
  }

  /** Where the project file names it. */
  public Location location() {
    return location.location();
  }

  public Place place() {
    return place;
  }

  /** What its readers may observe. */
  @Nullable
  public Snippet reproducible() {
    return reproducible;
  }
}
