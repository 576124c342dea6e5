package dev.surety.internal.check;

import dev.surety.BadInputException;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.duckdb.parse.DatabaseCatalog;
import dev.surety.duckdb.parse.DeclaredTable;
import dev.surety.duckdb.source.DatabaseFile;
import dev.surety.internal.project.Constants;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.StoredMacros;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables of a DuckDB database file as sources, and its macros. */
public final class DatabaseTables {
  private final List<SourceDraft> sources = new ArrayList<>();
  private final StoredMacros macros;

  /** {@code location} is the text that names the file. */
  DatabaseTables(Path path, Snippet location, String zone) {
    DatabaseFile file = new DatabaseFile(path, location.text());
    DatabaseCatalog catalog;
    try {
      catalog = file.catalog();
    } catch (RunException e) {
      throw location.error("bad_data_file", String.valueOf(e.getMessage()), null);
    }
    for (DeclaredTable declared : catalog.tables()) {
      String name = declared.table().name();
      SourceDraft source = new SourceDraft(location.standIn(name, 0));
      source.declare(declared.table(), zone);
      source.constraints.addAll(declared.requires());
      source.stored = file.table(name);
      sources.add(source);
    }
    this.macros = catalog.macros();
  }

  /**
   * The tables of a file that no project names.
   *
   * @throws BadInputException if the file cannot be opened
   */
  public static CheckedProject check(Path path, String zone) {
    DatabaseTables tables =
        new DatabaseTables(path, Snippet.inCode("database", path.toString()), zone);
    return Toolbox.use(
        tools -> {
          Constants constants = new Constants(Map.of(), zone).withMacros(tables.macros);
          ContractBinder contracts =
              new ContractBinder(new Namespace(constants, tables.sources), tools.reader());
          tables.sources.forEach(contracts::bind);
          return new CheckedProject(
              null,
              zone,
              List.of(),
              Lists.map(tables.sources, source -> source.checked(Optional::empty)),
              List.of(),
              List.of());
        });
  }

  List<SourceDraft> sources() {
    return sources;
  }

  StoredMacros macros() {
    return macros;
  }
}
