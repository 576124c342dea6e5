package dev.surety.internal.project;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.source.ColumnSummary;
import dev.surety.duckdb.source.CsvOptions;
import dev.surety.duckdb.source.FileSource;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Escapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a first project for some data files: a source and a model for each. */
public final class Starter {
  private static final Pattern DATA_FILE =
      Pattern.compile("(?i).*\\.(csv|tsv|parquet|json|jsonl|ndjson)(\\.gz)?");
  private static final Pattern SKIPPED = Pattern.compile("\\..*|target|node_modules");
  private static final int DEEPEST_FOLDER = 3;

  private final Path folder;
  private final Map<String, StarterSource> sources = new LinkedHashMap<>();
  private final List<String> log = new ArrayList<>();

  private Starter(Path folder) {
    this.folder = folder;
  }

  /** Writes the project, and gives a line on each file that it wrote or left out. */
  public static List<String> write(Path folder, List<Path> dataFiles) {
    Starter starter = new Starter(folder);
    starter.requireAbsent(ProjectSpec.FILE);
    if (dataFiles.isEmpty()) {
      starter.search(folder, 0);
    }
    dataFiles.forEach(starter::add);
    starter.writeFiles();
    return List.copyOf(starter.log);
  }

  private void search(Path directory, int depth) {
    List<Path> paths;
    try (Stream<Path> entries = Files.list(directory)) {
      paths = entries.sorted().collect(Collectors.toList());
    } catch (IOException e) {
      throw Diagnostics.fileError("read", "the folder " + directory, e, null);
    }
    for (Path path : Lists.filter(paths, each -> !SKIPPED.matcher(fileName(each)).matches())) {
      try {
        if (Files.isDirectory(path)) {
          if (depth < DEEPEST_FOLDER) {
            search(path, depth + 1);
          }
        } else if (DATA_FILE.matcher(fileName(path)).matches()) {
          add(path);
        }
      } catch (BadInputException e) {
        log.add("left out: " + Escapes.visible(e.errors().get(0).summary()));
      }
    }
  }

  private void add(Path file) {
    Path home = folder.toAbsolutePath().normalize();
    String location = home.relativize(file.toAbsolutePath().normalize()).toString();
    try {
      // The project's folder may not exist yet, so the file is read from where it was named.
      List<ColumnSummary> columns =
          new FileSource(Path.of(""), file.toString(), CsvOptions.DEFAULTS).summarize("UTC");
      String name = freeName(file);
      sources.put(name, new StarterSource(name, location, columns));
    } catch (RunException e) {
      throw new BadInputException("bad_data_file", String.valueOf(e.getMessage()), null, null);
    }
  }

  /** A name that needs no quotes, and that no other source or model has. */
  private String freeName(Path file) {
    String stem =
        Names.fold(fileName(file).replaceFirst("(?i)\\.[^.]*(\\.gz)?$", ""))
            .replaceAll("[^\\p{L}0-9]+", "_")
            .replaceAll("^_|_$", "");
    String ascii = stem.replaceAll("\\P{ASCII}", "_");
    boolean usable =
        Names.quoteIfNeeded(ascii).equals(ascii) && !stem.startsWith(StarterSource.MODEL_PREFIX);
    String base = usable ? stem : "data_" + stem;
    String name = base;
    for (int copy = 2; sources.containsKey(name); copy++) {
      name = base + "_" + copy;
    }
    return name;
  }

  private void writeFiles() {
    if (sources.isEmpty()) {
      throw new BadInputException(
          "missing_file",
          String.join("; ", Lists.concat(List.of("found no data file to read in " + folder), log)),
          null,
          "name CSV, Parquet or JSON lines files, as in `surety init data/orders.csv`");
    }
    Map<String, String> files = new LinkedHashMap<>();
    sources
        .values()
        .forEach(source -> files.put("models/" + source.model() + ".sql", source.sql()));
    files.put(ProjectSpec.FILE, projectFile());
    files.keySet().forEach(this::requireAbsent);
    files.forEach(this::create);
  }

  private String projectFile() {
    return "# The types, NOT NULLs and keys below are what today's rows show, and the bounds are far\n"
        + "# beyond those rows. Proofs assume them all, and each run checks them. Edit them freely.\n"
        + "sources:\n"
        + String.join("", Lists.map(sources.values(), StarterSource::sourceEntry))
        + "\nmodels:\n"
        + String.join("", Lists.map(sources.values(), StarterSource::modelEntry));
  }

  private void requireAbsent(String name) {
    if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
      throw new BadInputException(
          "file_exists",
          folder.resolve(name).normalize() + " exists",
          null,
          "init never overwrites a file");
    }
  }

  private void create(String name, String text) {
    Path file = folder.resolve(name);
    try {
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw Diagnostics.fileError("write", file.toString(), e, null);
    }
    log.add("wrote " + file.normalize());
  }

  private static String fileName(Path path) {
    return String.valueOf(path.getFileName());
  }
}
