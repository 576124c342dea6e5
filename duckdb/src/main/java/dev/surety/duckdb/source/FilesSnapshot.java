package dev.surety.duckdb.source;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The files of a source as they were found. Its version has a mark for each: a hash of its name,
 * which serves only to name a changed file, and one of its name and {@link FileStamp}.
 */
final class FilesSnapshot implements Snapshot {
  private static final String KIND = "files ";
  private static final int NAME_LENGTH = 4;
  private static final int STAMP_LENGTH = 12;
  private static final int MARK_LENGTH = NAME_LENGTH + STAMP_LENGTH;

  private final FileSource reader;
  private final List<DataFile> files;
  private final List<String> marks;
  private final Version version;

  FilesSnapshot(FileSource reader, CsvOptions options, List<DataFile> files) {
    files.forEach(file -> file.stamp().settle());
    this.reader = reader;
    this.files = files;
    this.marks = Lists.map(files, FilesSnapshot::mark);
    this.version =
        new Version(KIND + ShortHash.of(options.canonical(), STAMP_LENGTH), String.join("", marks));
  }

  private static String mark(DataFile file) {
    String name = file.path().getFileName().toString();
    return ShortHash.of(name, NAME_LENGTH) + ShortHash.of(name + "/" + file.stamp(), STAMP_LENGTH);
  }

  @Override
  public Version version() {
    return version;
  }

  @Override
  public SourceData rows() {
    return rowsOf(files);
  }

  private SourceData rowsOf(List<DataFile> some) {
    return (source, needed, database, target) ->
        reader.copy(some, source, needed, database, target);
  }

  @Override
  public Difference since(Version earlier) {
    String before = earlier.number();
    if (!earlier.table().startsWith(KIND) || before.length() % MARK_LENGTH != 0) {
      return Difference.unknown("it was not read from plain files before");
    }
    if (!earlier.table().equals(version.table())) {
      return Difference.unknown("its csv settings changed");
    }
    // Links to one file, in two folders, have one mark.
    Map<String, Integer> gone = new HashMap<>();
    for (int i = 0; i < before.length(); i += MARK_LENGTH) {
      gone.merge(before.substring(i, i + MARK_LENGTH), 1, Integer::sum);
    }
    List<DataFile> added = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (!gone.containsKey(marks.get(i))) {
        added.add(files.get(i));
      }
      gone.computeIfPresent(marks.get(i), (mark, count) -> count == 1 ? null : count - 1);
    }
    return gone.isEmpty()
        ? Difference.of(added.isEmpty() ? null : rowsOf(added), null)
        : Difference.unknown(cause(gone, added));
  }

  private static String cause(Map<String, Integer> gone, List<DataFile> added) {
    Set<String> names =
        gone.keySet().stream().map(FilesSnapshot::nameOf).collect(Collectors.toSet());
    int count = gone.values().stream().mapToInt(Integer::intValue).sum();
    return added.stream()
        .filter(file -> names.contains(nameOf(mark(file))))
        .findFirst()
        .map(file -> "the file " + file.label() + " changed")
        .orElse((count == 1 ? "a file was" : count + " files were") + " removed or renamed");
  }

  private static String nameOf(String mark) {
    return mark.substring(0, NAME_LENGTH);
  }
}
