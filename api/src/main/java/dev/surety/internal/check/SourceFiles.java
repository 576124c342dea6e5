package dev.surety.internal.check;

import dev.surety.duckdb.source.FileSource;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.table.TableSource;
import dev.surety.internal.project.Locations;
import dev.surety.internal.project.ProjectSpec;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.project.Stores;
import dev.surety.internal.text.Snippet;
import java.util.Optional;
import javax.annotation.Nullable;

/** Finds the rows of a project's sources. */
final class SourceFiles {
  private SourceFiles() {}

  /** The data of a source, if it has a location. */
  static Optional<SourceData> of(ProjectSpec project, @Nullable SourceSpec spec) {
    Snippet location = spec == null ? null : spec.location();
    if (spec == null || location == null) {
      return Optional.empty();
    }
    return Optional.of(
        spec.isFile() ? open(project, spec, location) : table(project, spec, location));
  }

  static FileSource open(ProjectSpec project, SourceSpec spec, Snippet location) {
    return new FileSource(project.folder(), Locations.expand(location), spec.csv());
  }

  static TableSource table(ProjectSpec project, SourceSpec spec, Snippet location) {
    return new TableSource(
        Stores.open(
            spec.store(),
            project.folder(),
            Locations.expand(location),
            Stores.expand(spec.options())));
  }
}
