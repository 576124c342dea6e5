package dev.surety.internal.check;

import dev.surety.UnsupportedException;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.FileSource;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.project.Locations;
import dev.surety.internal.project.ProjectSpec;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the rows of a project's sources. */
public final class SourceFiles {
  private SourceFiles() {}

  /**
   * The data of each of {@code sources} that has a location.
   *
   * @throws UnsupportedException if one is not in plain files
   */
  public static Map<Table, SourceData> of(ProjectSpec project, List<Source> sources) {
    Map<String, Table> wanted = new HashMap<>();
    sources.forEach(source -> wanted.put(Names.fold(source.table().name()), source.table()));
    Map<Table, SourceData> data = new HashMap<>();
    for (SourceSpec spec : project.sources()) {
      Table table = wanted.get(Names.fold(spec.name().text()));
      Snippet location = spec.location();
      if (table != null && location != null) {
        if (!spec.isFile()) {
          throw new UnsupportedException(
              project.folder().toString(),
              List.of(
                  Diagnostics.unsupported(
                      "reading a " + spec.store() + " source", location.location())));
        }
        data.put(table, open(project, spec, location));
      }
    }
    return data;
  }

  static FileSource open(ProjectSpec project, SourceSpec spec, Snippet location) {
    return new FileSource(project.folder(), Locations.expand(location), spec.csv());
  }
}
