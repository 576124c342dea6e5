package dev.surety.cli;

import dev.surety.Project;
import dev.surety.Result;
import dev.surety.UnsupportedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code surety run}. */
@Command(
    name = "run",
    description = "Prove a model, check its preconditions on the data, and print its rows.")
final class RunCommand extends ModelCommand {
  enum Engine {
    DUCKDB,
    POLARS,
    DATAFUSION,
    SPARK
  }

  enum Route {
    AUTO,
    NATIVE,
    TRANSLATE,
    TRANSFER,
    RECHECK
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), csv or json.")
  Result.Format format = Result.Format.TABLE;

  @Option(names = "--unverified", description = "Run even what is not proved.")
  boolean unverified;

  @Option(names = "--engine", paramLabel = "NAME", description = "Only duckdb is supported.")
  Engine engine = Engine.DUCKDB;

  @Option(names = "--route", paramLabel = "NAME", hidden = true)
  Route route = Route.AUTO;

  @Override
  int run(Console console) {
    if (engine != Engine.DUCKDB) {
      throw new UnsupportedException("--engine " + label(engine));
    }
    if (route != Route.AUTO && route != Route.TRANSLATE) {
      throw new UnsupportedException("--route " + label(route));
    }
    Project project = unverified ? project(folder).unverified() : project(folder);
    try (Result result = project.run(modelName())) {
      console.log(result.report().diagnosticsText() + result.model());
      console.log("checked the preconditions on the data");
      result
          .lines(format)
          .takeWhile(line -> console.isOpen())
          .forEach(line -> console.print(line + "\n"));
    }
    return Exit.DONE;
  }
}
