package dev.surety.cli;

import dev.surety.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code surety init}. */
@Command(name = "init", description = "Write a starter project for some data files.")
final class InitCommand extends Subcommand {
  @Parameters(
      paramLabel = "PATH",
      description = {
        "The project's folder (default: this one), and CSV, Parquet or JSON lines files"
            + " (default: those in the folder)."
      })
  List<Path> paths = List.of();

  @Override
  int run(Console console) {
    boolean namesFolder = !paths.isEmpty() && isFolder(paths.get(0));
    Path folder = namesFolder ? paths.get(0) : Path.of(".");
    Project.init(folder, paths.subList(namesFolder ? 1 : 0, paths.size())).forEach(console::log);
    console.log("next: surety check" + (namesFolder ? " " + folder : ""));
    return Exit.DONE;
  }

  /** A folder that is yet to be made is told from a missing data file by having no extension. */
  private static boolean isFolder(Path path) {
    return Files.exists(path)
        ? Files.isDirectory(path)
        : !String.valueOf(path.getFileName()).contains(".");
  }
}
