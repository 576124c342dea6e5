package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.Version;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** One version of a stored table, as a source or as a model's sink. */
final class TableSnapshot implements Snapshot {
  private final TableState state;
  private final Function<String, FileChanges> changes;
  private final Presentation presentation;
  private final FileScan scan;
  private final Map<Version, Supplier<Difference>> known;

  /**
   * @param changes leads from an earlier version of the same table to {@code state}
   * @param known changes that can be told more quickly than from files
   */
  TableSnapshot(
      TableState state,
      Function<String, FileChanges> changes,
      Map<Version, Supplier<Difference>> known,
      Presentation presentation,
      FileScan scan) {
    this.state = state;
    this.changes = changes;
    this.presentation = presentation;
    this.scan = scan;
    this.known = known;
  }

  @Override
  public Version version() {
    return state.version();
  }

  @Override
  public SourceData rows() {
    return (source, needed, database, target) ->
        presentation
            .checked(scan.live(state.files(), presentation.fields()), state.files())
            .copy(source, needed, database, target);
  }

  @Override
  public SourceData rowsWithin(Map<Column, Bounds> wanted) {
    List<StoredFile> files = state.files();
    for (Map.Entry<Column, Bounds> each : wanted.entrySet()) {
      int index = presentation.columns().indexOf(each.getKey());
      if (index >= 0 && presentation.keepsOrder(index)) {
        files = FileBounds.within(files, presentation.fields().get(index), each.getValue());
      }
    }
    return presentation.trusted(scan.live(files, presentation.fields()));
  }

  @Override
  public boolean skipsFiles() {
    return true;
  }

  @Override
  public Difference since(Version earlier) {
    if (earlier.equals(version())) {
      return Difference.of(null, null);
    }
    Supplier<Difference> told = known.get(earlier);
    if (told != null) {
      return told.get();
    }
    FileChanges files = changesSince(earlier);
    if (files.lost().isPresent()) {
      return Difference.unknown(files.lost().get());
    }
    try {
      return new NetChange(files, presentation.fields(), scan).compute(presentation);
    } catch (DuckDbFailure e) {
      throw new RunException(
          e.is("Out of Memory") ? RunException.Kind.RAISED : RunException.Kind.BAD_INPUT,
          scan.label + ": its changes cannot be read: " + e.getMessage(),
          e);
    }
  }

  @Override
  public OptionalLong commitsSince(Version earlier) {
    if (earlier.equals(version())) {
      return OptionalLong.of(0);
    }
    FileChanges files = changesSince(earlier);
    return files.lost().isPresent() ? OptionalLong.empty() : OptionalLong.of(files.versions());
  }

  private FileChanges changesSince(Version earlier) {
    return earlier.table().equals(version().table())
        ? changes.apply(earlier.number())
        : FileChanges.lost("the table was replaced");
  }

  @Override
  public Bounds bounds(Column column) {
    int index = presentation.columns().indexOf(column);
    return index >= 0 && presentation.keepsOrder(index)
        ? FileBounds.as(
            column.type(), FileBounds.ofCurrent(state.files(), presentation.fields().get(index)))
        : Bounds.UNKNOWN;
  }

  @Override
  public OptionalLong maxRows() {
    List<StoredFile> files = state.files();
    return files.stream().allMatch(file -> file.rows().isPresent())
        ? OptionalLong.of(files.stream().mapToLong(file -> file.rows().getAsLong()).sum())
        : OptionalLong.empty();
  }
}
