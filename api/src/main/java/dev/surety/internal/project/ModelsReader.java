package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.Location;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.text.TextFile;
import dev.surety.internal.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.Nullable;

/** Pairs the entries of {@code models} with the SQL files in the models' folder. */
final class ModelsReader {
  private static final String SUFFIX = ".sql";
  private static final List<String> KEYS =
      Lists.concat(List.of("sql", "requires", "ensures", "sink"), Settings.KEYS);

  private final Path folder;
  private final String modelsDir;
  private final Settings defaults;
  @Nullable private final String semantics;

  /** The names of the SQL files without their suffix, by folded name. */
  private final Map<String, String> files = new TreeMap<>();

  /** A {@code semantics} overrides that of every model. */
  ModelsReader(
      Path folder, @Nullable Snippet modelsDir, Settings defaults, @Nullable String semantics) {
    this.folder = folder;
    this.modelsDir = modelsDir == null ? "models" : Locations.expand(modelsDir);
    this.defaults = defaults;
    this.semantics = semantics;
    if (modelsDir != null || Files.isDirectory(folder.resolve(this.modelsDir))) {
      listFiles(modelsDir == null ? null : modelsDir.location());
    }
  }

  private void listFiles(@Nullable Location namedAt) {
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder.resolve(modelsDir))) {
      for (Path path : paths) {
        String file = String.valueOf(path.getFileName());
        if (file.endsWith(SUFFIX) && !file.startsWith(".")) {
          String name = file.substring(0, file.length() - SUFFIX.length());
          String twin = files.put(Names.fold(name), name);
          if (twin != null) {
            throw new BadInputException(
                "duplicate_name",
                fileOf(name) + " and " + fileOf(twin) + " name the same model",
                null,
                "names match without regard to case");
          }
        }
      }
    } catch (IOException e) {
      throw Diagnostics.fileError("read", "the folder " + modelsDir, e, namedAt);
    }
  }

  ModelSpec read(YamlNode.Entry entry) {
    Snippet name = Entries.name(entry, "a model");
    Map<String, YamlNode> fields = entry.value().fields("model " + name.text(), KEYS);
    Map<Snippet, List<Snippet>> requires = new LinkedHashMap<>();
    YamlNode byTable = fields.get("requires");
    if (byTable != null && byTable.isList()) {
      throw new BadInputException(
          "bad_value",
          "the requires of a model are listed by table",
          byTable.location(),
          "put the clauses under the name of the table that they speak of");
    }
    for (YamlNode.Entry table : Entries.named(byTable, "the requires of " + name.text())) {
      requires.put(table.key(), Entries.clauses(table.value(), "requires"));
    }
    YamlNode sink = fields.get("sink");
    YamlNode inline = fields.get("sql");
    Snippet sql = inline == null ? null : inline.text("sql");
    return new ModelSpec(
        name,
        () -> sql == null ? readFile(name) : sql,
        requires,
        Entries.clauses(fields.get("ensures"), "ensures"),
        sink == null ? null : new SinkSpec(sink, folder),
        defaults.with(fields).withSemantics(semantics));
  }

  /** The models that have a file and are not among {@code entries}. */
  List<ModelSpec> withoutEntry(List<YamlNode.Entry> entries) {
    Map<String, String> rest = new TreeMap<>(files);
    entries.forEach(entry -> rest.remove(Names.fold(entry.key().text())));
    return Lists.map(
        rest.values(),
        name ->
            new ModelSpec(
                new TextFile(fileOf(name), "").snippet().standIn(name, 0),
                () -> TextFile.read(folder, fileOf(name), null).snippet(),
                Map.of(),
                List.of(),
                null,
                defaults.withSemantics(semantics)));
  }

  private Snippet readFile(Snippet name) {
    String file = files.get(Names.fold(name.text()));
    if (file == null) {
      throw name.error(
          "missing_file",
          "model " + name.text() + " has no sql, and " + fileOf(name.text()) + " does not exist",
          Names.nearest(name.text(), files.values())
              .map(near -> "did you mean " + near + "?")
              .orElse(null));
    }
    return TextFile.read(folder, fileOf(file), name.location()).snippet();
  }

  private String fileOf(String model) {
    return Path.of(modelsDir).resolve(model + SUFFIX).normalize().toString();
  }
}
