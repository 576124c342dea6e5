package dev.surety.cli;

import dev.surety.Project;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.annotation.Nullable;
import picocli.CommandLine.Option;

/** A command that reads a project. */
abstract class ProjectCommand extends Subcommand {
  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "The model, with those that it reads.")
  @Nullable
  String model;

  @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Give a parameter a value.")
  Map<String, String> params = new LinkedHashMap<>();

  @Option(
      names = "--semantics",
      paramLabel = "NAME",
      description = "The semantics of every model. Only reference is supported.")
  @Nullable
  String semantics;

  @Option(
      names = "--no-cache",
      description = "Prove afresh. No verdict is cached, so it always does.")
  boolean noCache;

  final Project project(String folder) {
    Project project = Project.at(folder);
    for (Map.Entry<String, String> param : params.entrySet()) {
      project = project.withParam(param.getKey(), param.getValue());
    }
    return semantics == null ? project : project.withSemantics(semantics);
  }
}
