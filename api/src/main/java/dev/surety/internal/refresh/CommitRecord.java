package dev.surety.internal.refresh;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.surety.core.engine.RunException;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Contents;
import dev.surety.internal.report.JsonReport;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a sink's properties say of its rows. They are committed with the rows, and are the only
 * record of what has been done. docs/refresh.md describes the format, which every later release
 * must read.
 */
final class CommitRecord {
  private static final String FORMAT = "1";
  private static final JsonFactory JSON = new JsonFactory();

  final String model;
  final String digest;
  final Map<String, Version> inputs;

  private CommitRecord(String model, String digest, Map<String, Version> inputs) {
    this.model = model;
    this.digest = digest;
    this.inputs = inputs;
  }

  static Map<String, String> properties(Declaration declaration, Map<String, Version> inputs) {
    Map<String, Object> versions = new LinkedHashMap<>();
    inputs.forEach(
        (name, version) ->
            versions.put(
                name,
                new TreeMap<>(Map.of("table", version.table(), "version", version.number()))));
    return Map.of(
        "surety.format", FORMAT,
        "surety.model", declaration.model,
        "surety.plan", declaration.digest,
        "surety.sources", JsonReport.ofValue(versions),
        "surety.requires", JsonReport.ofValue(declaration.requires),
        "surety.proved", JsonReport.ofValue(declaration.proved),
        "surety.checked", JsonReport.ofValue(declaration.checked),
        "surety.unproved", JsonReport.ofValue(declaration.unproved));
  }

  /**
   * The record of a sink; empty if there is no table yet.
   *
   * @throws RunException if the table is not Surety's, or its record cannot be read
   */
  static Optional<CommitRecord> of(Contents contents, String label) {
    return contents.properties().map(properties -> read(properties, label));
  }

  private static CommitRecord read(Map<String, String> properties, String label) {
    String format = properties.get("surety.format");
    if (format == null) {
      throw refusal(
          label + " holds a table that Surety did not make; give the sink another location");
    }
    if (!format.equals(FORMAT)) {
      throw refusal(label + " was written by a later release of Surety, in its format " + format);
    }
    String model = properties.getOrDefault("surety.model", "");
    try {
      return new CommitRecord(
          model,
          properties.getOrDefault("surety.plan", ""),
          versions(properties.getOrDefault("surety.sources", "")));
    } catch (IOException e) {
      // A record that was damaged matches no plan, so the rows are computed anew.
      return new CommitRecord(model, "", Map.of());
    }
  }

  private static Map<String, Version> versions(String text) throws IOException {
    Map<String, Version> versions = new LinkedHashMap<>();
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      for (String input = json.nextFieldName(); input != null; input = json.nextFieldName()) {
        Map<String, String> parts = new HashMap<>();
        json.nextToken();
        for (String part = json.nextFieldName(); part != null; part = json.nextFieldName()) {
          parts.put(part, String.valueOf(json.nextTextValue()));
        }
        versions.put(
            input, new Version(parts.getOrDefault("table", ""), parts.getOrDefault("version", "")));
      }
    }
    return versions;
  }

  static RunException refusal(String message) {
    return new RunException(RunException.Kind.SINK_REFUSED, message);
  }
}
