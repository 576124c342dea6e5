package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.text.TextFile;
import dev.surety.internal.yaml.YamlDocument;
import dev.surety.internal.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Reads a project's folder. It needs neither DuckDB nor a solver. */
public final class ProjectReader {
  private static final List<String> KEYS =
      Lists.concat(
          List.of("sources", "models", "schema", "duckdb", "models_dir", "params", "timezone"),
          Settings.KEYS);

  private final String folder;
  private final List<Diagnostic> errors = new ArrayList<>();

  private ProjectReader(String folder) {
    this.folder = folder;
  }

  /**
   * Reads the project in {@code folder}, with {@code params} and {@code semantics} overridden.
   *
   * @throws BadInputException with the first mistake of each entry
   */
  public static ProjectSpec read(
      String folder, Map<String, String> params, @Nullable String semantics) {
    ProjectReader reader = new ProjectReader(folder);
    return reader
        .attempt(() -> reader.project(params, semantics))
        .filter(project -> reader.errors.isEmpty())
        .orElseThrow(() -> new BadInputException(folder, reader.errors));
  }

  private ProjectSpec project(Map<String, String> overrides, @Nullable String semantics) {
    Path path = Path.of(folder);
    TextFile file = projectFile(path);
    YamlNode root = YamlDocument.parse(file);
    Map<String, YamlNode> fields = root.fields(ProjectSpec.FILE, KEYS);
    List<SourceSpec> sources =
        each(Entries.named(fields.get("sources"), "sources"), SourceSpec::new);
    ModelsReader reader =
        new ModelsReader(
            path, Entries.text(fields, "models_dir"), Settings.defaults().with(fields), semantics);
    List<YamlNode.Entry> entries = Entries.named(fields.get("models"), "models");
    List<ModelSpec> models =
        Lists.concat(each(entries, reader::read), reader.withoutEntry(entries));
    if (fields.isEmpty() && models.isEmpty()) {
      throw YamlDocument.empty(file);
    }
    return new ProjectSpec(
        path,
        file,
        sources,
        models,
        Entries.text(fields, "schema"),
        Entries.text(fields, "duckdb"),
        params(fields.get("params"), overrides, name -> isUsed(name, file, models)),
        timezone(Entries.text(fields, "timezone")));
  }

  private TextFile projectFile(Path path) {
    if (!Files.exists(path.resolve(ProjectSpec.FILE))) {
      boolean isFolder = Files.isDirectory(path);
      throw new BadInputException(
          "missing_file",
          isFolder
              ? "there is no " + ProjectSpec.FILE + " in " + folder
              : folder + " is not a folder",
          null,
          isFolder ? "`surety init` writes one" : "name the folder that holds " + ProjectSpec.FILE);
    }
    return TextFile.read(path, ProjectSpec.FILE, null);
  }

  private static Map<String, Param> params(
      @Nullable YamlNode declared, Map<String, String> overrides, Predicate<String> isUsed) {
    Map<String, Param> params = new LinkedHashMap<>();
    for (YamlNode.Entry entry : Entries.named(declared, "params")) {
      String name = entry.key().text();
      params.put(Names.fold(name), Param.of(entry.value(), "the value of " + name));
    }
    overrides.forEach(
        (name, value) -> {
          Param before = params.get(Names.fold(name));
          if (before == null && !isUsed.test(name)) {
            throw new BadInputException(
                "unknown_parameter",
                "the project has no parameter " + name,
                null,
                Diagnostics.didYouMean(name, params.keySet()));
          }
          params.put(
              Names.fold(name), before == null ? Param.bare(value) : before.overridden(value));
        });
    return params;
  }

  /** A slip in an override's name must not leave the default in force unnoticed. */
  private static boolean isUsed(String param, TextFile file, List<ModelSpec> models) {
    Predicate<String> mentions =
        Pattern.compile("(?i)\\$" + Pattern.quote(param) + "\\b").asPredicate();
    return mentions.test(file.text())
        || models.stream().anyMatch(model -> mentions.test(model.readSql().text()));
  }

  private static String timezone(@Nullable Snippet zone) {
    if (zone == null || zone.text().equals("UTC")) {
      return "UTC";
    }
    Set<String> known = ZoneId.getAvailableZoneIds();
    if (!known.contains(zone.text())) {
      throw zone.error(
          "bad_value",
          "unknown time zone " + zone.text(),
          Diagnostics.didYouMean(zone.text(), known));
    }
    return zone.text();
  }

  private <T> List<T> each(List<YamlNode.Entry> entries, Function<YamlNode.Entry, T> read) {
    List<T> results = new ArrayList<>();
    entries.forEach(entry -> attempt(() -> read.apply(entry)).ifPresent(results::add));
    return results;
  }

  private <T> Optional<T> attempt(Supplier<T> read) {
    try {
      return Optional.of(read.get());
    } catch (BadInputException e) {
      errors.addAll(e.errors());
      return Optional.empty();
    }
  }
}
