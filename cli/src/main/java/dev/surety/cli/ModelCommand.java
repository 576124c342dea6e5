package dev.surety.cli;

import dev.surety.BadInputException;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command about one model. */
abstract class ModelCommand extends ProjectCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "The project (default: this folder).")
  String folder = ".";

  /** The model that was named, or else the project's only one. */
  final String modelName() {
    if (model != null) {
      return model;
    }
    List<String> names = project(folder).modelNames();
    if (names.size() != 1) {
      throw new BadInputException(
          "bad_usage",
          "the project has " + names.size() + " models",
          null,
          names.isEmpty() ? null : "name one, as in --model " + names.get(0));
    }
    return names.get(0);
  }
}
