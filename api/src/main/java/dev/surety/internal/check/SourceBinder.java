package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.parse.DeclaredTable;
import dev.surety.duckdb.parse.SchemaFile;
import dev.surety.duckdb.source.FileSource;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.project.Locations;
import dev.surety.internal.project.ProjectSpec;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.text.TextFile;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each source its columns: from the database, the schema file or its entry, or from a Parquet
 * footer or a table's log.
 */
final class SourceBinder {

  private final ProjectSpec project;
  private final SqlReader reader;
  private final Environment zone;
  private final Map<String, SourceDraft> sources = new LinkedHashMap<>();

  SourceBinder(ProjectSpec project, SqlReader reader) {
    this.project = project;
    this.reader = reader;
    this.zone = Environment.of(List.of()).withZone(project.timezone());
  }

  /** {@code stored} are the tables of the database. */
  List<SourceDraft> bind(List<SourceDraft> stored) {
    stored.forEach(this::add);
    Snippet schema = project.schema();
    if (schema != null) {
      declare(
          TextFile.read(project.folder(), Locations.expand(schema), schema.location()).snippet());
    }
    for (SourceSpec spec : project.sources()) {
      SourceDraft source =
          sources.computeIfAbsent(
              Names.fold(spec.name().text()), unused -> new SourceDraft(spec.name()));
      source.spec = spec;
      source.written.addAll(Lists.map(spec.requires(), ClauseSpec::written));
      source.attempt(spec.name(), () -> type(source, spec));
    }
    return List.copyOf(sources.values());
  }

  private void declare(Snippet schema) {
    try {
      for (DeclaredTable declared : SchemaFile.read(schema.text())) {
        Table table = declared.table();
        SourceDraft source = new SourceDraft(schema.standIn(table.name(), declared.position()));
        source.declare(table, project.timezone());
        source.written.addAll(
            Lists.map(
                declared.requires(),
                clause -> ClauseSpec.written(schema.standIn(clause, declared.position()))));
        add(source);
      }
    } catch (PlanException e) {
      throw new BadInputException("", List.of(schema.diagnose(e)));
    }
  }

  private void add(SourceDraft source) {
    if (sources.put(Names.fold(source.name.text()), source) != null) {
      throw source.name.error(
          "duplicate_name", "two tables are named " + source.name.text(), "keep one of the two");
    }
  }

  private void type(SourceDraft source, SourceSpec spec) {
    Snippet name = spec.name();
    if (source.table != null) {
      if (!spec.columns().isEmpty()) {
        throw name.error(
            "duplicate_name",
            (source.stored == null ? "the schema file" : "the database")
                + " gives the columns of "
                + name.text()
                + " too",
            "keep one of the two");
      }
    } else if (!spec.columns().isEmpty()) {
      declareColumns(source, spec);
    } else if (!spec.isFile()) {
      Snippet location = requireNonNull(spec.location());
      Source own =
          StoredTables.describe(
              name.text(),
              SourceFiles.table(project, spec, location),
              project.timezone(),
              location.location());
      source.table = own.table();
      source.requires.addAll(own.requires());
    } else {
      source.table = new Table(name.text(), footer(spec));
    }
  }

  private void declareColumns(SourceDraft source, SourceSpec spec) {
    List<Column> columns = new ArrayList<>();
    spec.columns()
        .forEach(
            (name, type) ->
                source.attempt(
                    type, () -> columns.add(declareColumn(source, name.text(), type.text()))));
    if (source.errors.isEmpty()) {
      source.table = new Table(spec.name().text(), columns);
    }
  }

  private Column declareColumn(SourceDraft source, String name, String declaration) {
    DeclaredColumn declared = DeclaredColumn.read(name, declaration, reader);
    Column column = column(name, declared.type());
    if (declared.notNull()) {
      source.requires.add(RowCondition.notNull(column));
    }
    return column;
  }

  private Column column(String name, Type type) {
    return new Column(name, zone.inZone(type));
  }

  private List<Column> footer(SourceSpec spec) {
    Snippet location = spec.location();
    FileSource file = location == null ? null : SourceFiles.open(project, spec, location);
    if (location == null || file == null || !file.hasSchema()) {
      throw spec.name()
          .error(
              "missing_columns",
              "source " + spec.name().text() + " has no columns",
              "only Parquet, Delta and Iceberg give their own, since no proof rests on a guessed type; `surety init` writes them");
    }
    try {
      return file.schema(project.timezone());
    } catch (RunException e) {
      throw location.error("bad_data_file", String.valueOf(e.getMessage()), null);
    }
  }
}
