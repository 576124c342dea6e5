package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.core.plan.Lists;
import dev.surety.duckdb.source.CsvOptions;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.yaml.YamlNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** One entry of {@code sources}. */
public final class SourceSpec {
  private static final List<String> STORES = List.of("path", "delta", "iceberg");
  private static final List<String> KEYS =
      Lists.concat(STORES, List.of("columns", "requires", "csv", "options"));

  private final Snippet name;
  private final String store;
  @Nullable private final Snippet location;
  private final Map<Snippet, Snippet> columns = new LinkedHashMap<>();
  private final List<Snippet> requires;
  private final CsvOptions csv;
  private final Map<String, Snippet> options;

  SourceSpec(YamlNode.Entry entry) {
    name = Entries.name(entry, "a source");
    String what = "source " + name.text();
    Map<String, YamlNode> fields = entry.value().fields(what, KEYS);
    store = Entries.oneOf(fields, STORES, what).orElse("path");
    location = Entries.text(fields, store);
    for (YamlNode.Entry column :
        Entries.named(fields.get("columns"), "the columns of " + name.text())) {
      columns.put(
          Entries.name(column, "a column"),
          column.value().text("the type of " + column.key().text()));
    }
    requires = Entries.clauses(fields.get("requires"), "requires");
    YamlNode settings = fields.get("csv");
    csv = settings == null ? CsvOptions.DEFAULTS : csvOptions(settings);
    options = Stores.options(fields.get("options"));
    String foreign = store.equals("path") ? "options" : "csv";
    YamlNode misplaced = fields.get(foreign);
    if (misplaced != null) {
      throw new BadInputException(
          "bad_value",
          foreign + " does not apply to " + what,
          misplaced.location(),
          "csv goes with path, and options with delta or iceberg");
    }
  }

  private static CsvOptions csvOptions(YamlNode node) {
    CsvOptions options = CsvOptions.DEFAULTS;
    for (Map.Entry<String, YamlNode> option : node.fields("csv", CsvOptions.KEYS).entrySet()) {
      Snippet value = option.getValue().scalar(option.getKey());
      try {
        options = options.with(option.getKey(), value.text());
      } catch (IllegalArgumentException e) {
        throw value.error("bad_value", String.valueOf(e.getMessage()), null);
      }
    }
    return options;
  }

  public Snippet name() {
    return name;
  }

  /** The key that gives its location: path, delta or iceberg. */
  public String store() {
    return store;
  }

  /** Whether its rows, if it has any, are in plain files. */
  public boolean isFile() {
    return store.equals("path");
  }

  /** As written, before {@link Locations#expand}. */
  @Nullable
  public Snippet location() {
    return location;
  }

  /** Each declared column's name and type, in order. */
  public Map<Snippet, Snippet> columns() {
    return Collections.unmodifiableMap(columns);
  }

  public List<Snippet> requires() {
    return requires;
  }

  /** Those of a Delta or Iceberg table, before {@link Stores#expand}. */
  public Map<String, Snippet> options() {
    return options;
  }

  /** The options of the CSV reader. */
  public CsvOptions csv() {
    return csv;
  }
}
