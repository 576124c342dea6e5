package dev.surety.internal.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.surety.ClauseReport;
import dev.surety.ColumnReport;
import dev.surety.Counterexample;
import dev.surety.Diagnostic;
import dev.surety.Hazard;
import dev.surety.Location;
import dev.surety.ModelReport;
import dev.surety.Report;
import dev.surety.Rows;
import dev.surety.Verdict;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a report as one line of ASCII JSON. */
public final class JsonReport {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private final JsonGenerator json;

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  /** Writes one value. */
  private interface Part<T> {
    void write(T value) throws IOException;
  }

  public static String of(Report report) {
    return written(json -> new JsonReport(json).report(report));
  }

  /** A text or a long, or a list or a map of such values. */
  public static String ofValue(Object value) {
    return written(json -> new JsonReport(json).value(value));
  }

  private void value(Object value) throws IOException {
    if (value instanceof Map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        json.writeFieldName(entry.getKey().toString());
        value(entry.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof List) {
      json.writeStartArray();
      for (Object item : (List<?>) value) {
        value(item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }

  private static String written(Part<JsonGenerator> value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      value.write(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void report(Report report) throws IOException {
    json.writeStartObject();
    json.writeStringField("project", report.project());
    json.writeBooleanField("proved", report.proved());
    array("errors", report.errors(), this::diagnostic);
    array("models", report.models(), this::model);
    if (!report.notes().isEmpty()) {
      array("notes", report.notes(), json::writeString);
    }
    json.writeEndObject();
  }

  private void model(ModelReport model) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", model.name());
    json.writeStringField("status", model.status().label());
    array("errors", model.errors(), this::diagnostic);
    array("ensures", model.ensures(), clause -> clause(clause, false));
    json.writeObjectFieldStart("safety");
    json.writeStringField("verdict", model.safety().label());
    array("hazards", model.hazards(), this::hazard);
    object("needs", model.needs(), this::strings);
    json.writeEndObject();
    array("requires", model.requires(), clause -> clause(clause, true));
    array("warnings", model.warnings(), this::diagnostic);
    array("columns", model.columns(), this::column);
    array("keys", model.keys(), this::strings);
    array("assumptions", model.assumptions(), json::writeString);
    json.writeEndObject();
  }

  private void clause(ClauseReport clause, boolean onInput) throws IOException {
    json.writeStartObject();
    if (onInput) {
      json.writeStringField("input", clause.subject());
    }
    json.writeStringField("clause", clause.clause());
    json.writeStringField("verdict", clause.verdict().label());
    optional("reason", clause.reason(), json::writeString);
    optional("counterexample", clause.counterexample(), this::counterexample);
    if (!clause.wouldHoldWith().isEmpty()) {
      object("would_hold_with", clause.wouldHoldWith(), this::strings);
    }
    optional("advice", clause.advice(), json::writeString);
    if (clause.verdict() != Verdict.PROVED) {
      location(clause.location());
    }
    json.writeEndObject();
  }

  private void hazard(Hazard hazard) throws IOException {
    json.writeStartObject();
    json.writeStringField("kind", hazard.kind());
    json.writeStringField("expression", hazard.expression());
    location(hazard.location());
    json.writeStringField("verdict", hazard.verdict().label());
    json.writeBooleanField("remote", hazard.remote());
    optional("counterexample", hazard.counterexample(), this::counterexample);
    object("needs", hazard.needs(), this::strings);
    optional("advice", hazard.advice(), json::writeString);
    optional("rewrite", hazard.rewrite(), json::writeString);
    json.writeEndObject();
  }

  private void counterexample(Counterexample example) throws IOException {
    json.writeStartObject();
    object("inputs", example.inputs(), this::rows);
    optional("output", example.output(), this::rows);
    if (!example.offending().isEmpty()) {
      array("offending", example.offending(), row -> json.writeNumber(row.intValue()));
    }
    optional("other_output", example.otherOutput(), this::rows);
    json.writeEndObject();
  }

  private void rows(Rows rows) throws IOException {
    json.writeStartArray();
    for (List<Optional<String>> row : rows.cells()) {
      json.writeStartObject();
      for (int i = 0; i < row.size(); i++) {
        json.writeStringField(rows.columns().get(i), row.get(i).orElse(null));
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void column(ColumnReport column) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", column.name());
    json.writeStringField("type", column.type());
    array("facts", column.facts(), json::writeString);
    json.writeEndObject();
  }

  private void diagnostic(Diagnostic diagnostic) throws IOException {
    json.writeStartObject();
    json.writeStringField("code", diagnostic.code());
    json.writeStringField("message", diagnostic.summary());
    location(diagnostic.location());
    json.writeEndObject();
  }

  private void location(Optional<Location> location) throws IOException {
    if (location.isPresent()) {
      json.writeStringField("file", location.get().file());
      json.writeNumberField("line", location.get().line());
      json.writeNumberField("column", location.get().column());
    }
  }

  private void strings(List<String> strings) throws IOException {
    json.writeArray(strings.toArray(new String[0]), 0, strings.size());
  }

  private <T> void optional(String name, Optional<T> value, Part<T> part) throws IOException {
    if (value.isPresent()) {
      json.writeFieldName(name);
      part.write(value.get());
    }
  }

  private <T> void array(String name, Collection<T> values, Part<T> part) throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      part.write(value);
    }
    json.writeEndArray();
  }

  private <T> void object(String name, Map<String, T> values, Part<T> part) throws IOException {
    json.writeObjectFieldStart(name);
    for (Map.Entry<String, T> entry : values.entrySet()) {
      json.writeFieldName(entry.getKey());
      part.write(entry.getValue());
    }
    json.writeEndObject();
  }
}
