package dev.surety.internal.check;

import dev.surety.UnsupportedException;
import dev.surety.duckdb.source.FileSource;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.project.Locations;
import dev.surety.internal.project.ProjectSpec;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Finds the rows of a project's sources. */
final class SourceFiles {
  private SourceFiles() {}

  /**
   * The data of a source, if it has a location.
   *
   * @throws UnsupportedException if it is not in plain files
   */
  static Optional<SourceData> of(ProjectSpec project, @Nullable SourceSpec spec) {
    Snippet location = spec == null ? null : spec.location();
    if (spec == null || location == null) {
      return Optional.empty();
    }
    if (!spec.isFile()) {
      throw new UnsupportedException(
          project.folder().toString(),
          List.of(
              Diagnostics.unsupported(
                  "reading a " + spec.store() + " source", location.location())));
    }
    return Optional.of(open(project, spec, location));
  }

  static FileSource open(ProjectSpec project, SourceSpec spec, Snippet location) {
    return new FileSource(project.folder(), Locations.expand(location), spec.csv());
  }
}
