package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.TextFile;
import dev.surety.internal.yaml.Additions;
import dev.surety.internal.yaml.YamlEditor;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Writes inferred preconditions into the project file. */
public final class NeedsWriter {
  private final ProjectSpec project;
  private final YamlEditor editor;
  private final Additions additions = new Additions();

  /** What each list that gets an item holds in the end. */
  private final Map<List<String>, Set<String>> expected = new LinkedHashMap<>();

  private int added;

  public NeedsWriter(ProjectSpec project) {
    this.project = project;
    this.editor = new YamlEditor(project.file());
  }

  /** Notes that {@code model} needs {@code clause} of {@code table}, unless that is written. */
  public void add(String model, String table, String clause) {
    List<String> ofSource = List.of("sources", table, "requires");
    List<String> path =
        editor.has(ofSource.subList(0, 2)) && !editor.isShared(ofSource)
            ? ofSource
            : List.of("models", model, "requires", table);
    if (editor.isShared(path)) {
      throw cannotEdit("an anchor shares the entry of " + model);
    }
    if (expected.computeIfAbsent(path, key -> new HashSet<>(editor.items(key))).add(clause)) {
      additions.add(path, clause);
      added++;
    }
  }

  /** Replaces the project file in one step, and gives the number of clauses added. */
  public int write() {
    if (added == 0) {
      return 0;
    }
    TextFile edited = editor.with(additions);
    if (!readsBack(edited)) {
      throw cannotEdit("its layout is too unusual");
    }
    try {
      replace(project.folder().resolve(ProjectSpec.FILE).toRealPath(), edited);
    } catch (IOException e) {
      throw Diagnostics.fileError("write", ProjectSpec.FILE, e, null);
    }
    return added;
  }

  private boolean readsBack(TextFile edited) {
    try {
      YamlEditor after = new YamlEditor(edited);
      return expected.entrySet().stream()
          .allMatch(list -> list.getValue().equals(new HashSet<>(after.items(list.getKey()))));
    } catch (BadInputException e) {
      return false;
    }
  }

  private void replace(Path file, TextFile edited) throws IOException {
    if (!Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    Path draft = file.resolveSibling("." + ProjectSpec.FILE + "." + UUID.randomUUID());
    try {
      // The copy carries the file's permissions over.
      Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
      if (!Files.readString(draft).equals(project.file().content())) {
        throw cannotEdit("it changed during the check");
      }
      Files.writeString(
          draft, edited.content(), StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static BadInputException cannotEdit(String why) {
    return new BadInputException(
        "cannot_fix",
        "cannot add to " + ProjectSpec.FILE + ": " + why,
        null,
        "paste the needs that `surety check` lists");
  }
}
