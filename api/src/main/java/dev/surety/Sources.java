package dev.surety;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.CsvOptions;
import dev.surety.duckdb.source.FileSource;
import dev.surety.internal.text.Diagnostics;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The starts of pipelines. Making a source reads no rows: each run reads them afresh, and checks
 * them against the declared types and the preconditions.
 */
public final class Sources {
  private Sources() {}

  /** A source that has columns but no rows: enough to prove with, and for tests to give rows to. */
  public static Node table(String name, Schema schema) {
    return schema.source(name, null);
  }

  /** CSV, Parquet or JSON lines, by the extension: one file, or all that match a glob. */
  public static Node file(String name, Path path, Schema schema) {
    return schema.source(name, files(path, CsvOptions.DEFAULTS));
  }

  /**
   * CSV with options for the reader, which are those of {@code csv} in a project file.
   *
   * @throws BadInputException if an option is unknown, or has a wrong value
   */
  public static Node csv(String name, Path path, Schema schema, Map<String, String> options) {
    CsvOptions csv = CsvOptions.DEFAULTS;
    for (Map.Entry<String, String> option : options.entrySet()) {
      String key = option.getKey();
      if (!CsvOptions.KEYS.contains(key)) {
        throw new BadInputException(
            "unknown_key",
            "csv has no option " + key,
            null,
            Diagnostics.didYouMean(key, CsvOptions.KEYS));
      }
      try {
        csv = csv.with(key, option.getValue());
      } catch (IllegalArgumentException e) {
        throw new BadInputException("bad_value", String.valueOf(e.getMessage()), null, null);
      }
    }
    return schema.source(name, files(path, csv));
  }

  /**
   * Parquet, with the columns of its first file, whose footer is read now.
   *
   * @throws BadInputException if there is no such Parquet file
   */
  public static Node parquet(String name, Path path) {
    FileSource files = files(path, CsvOptions.DEFAULTS);
    if (!files.hasSchema()) {
      throw new BadInputException(
          "missing_columns",
          path + " is not named as a Parquet file",
          null,
          "only Parquet gives its own columns; pass a Schema to Sources.file");
    }
    try {
      return Node.source(new Source(new Table(name, files.schema("UTC")), List.of()), files, "UTC");
    } catch (RunException e) {
      throw new BadInputException("bad_data_file", String.valueOf(e.getMessage()), null, null);
    }
  }

  private static FileSource files(Path path, CsvOptions options) {
    return new FileSource(Path.of(""), path.toString(), options);
  }
}
